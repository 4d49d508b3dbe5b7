#include "shoal/simulation.hpp"

#include <bit>

#include "api/inner.hpp"
#include "core/environment.hpp"
#include "sim/agent_table.hpp"

namespace shoal::api {
namespace {

/// A field's series, and where a store has the words of one step of it.
struct Track {
    Series series;
    std::vector<std::size_t> addresses = {};

    void see(std::span<const float> store) {
        std::visit(
            [&]<class Number>(std::vector<Number>& values) {
                values.reserve(addresses.size() * series.shape.front());
                for (const std::size_t address : addresses) values.push_back(std::bit_cast<Number>(store[address]));
            },
            series.values);
    }
};

/// `leading` is the steps, and then the agents if the fields are theirs. `address` takes a word and an agent.
std::vector<Track> tracks_of(const Fields& fields, const std::vector<std::size_t>& leading,
                             const std::function<std::size_t(std::size_t, std::size_t)>& address) {
    std::vector<Track> tracks;
    std::size_t first = 0;
    for (const Field& field : fields) {
        Track& track = tracks.emplace_back(Track{{field.name, leading, {}}});
        const std::size_t words = words_of({field}).size();
        const std::size_t components = words / static_cast<std::size_t>(std::max(field.length, 1));
        if (field.length > 0) track.series.shape.push_back(words / components);
        if (components > 1) track.series.shape.push_back(components);
        if (field.type == Field::Type::integer) track.series.values = std::vector<std::int32_t>();
        for (std::size_t n = 0; n < (leading.size() > 1 ? leading[1] : 1) * words; ++n) {
            track.addresses.push_back(address(first + n % words, n / words));
        }
        first += words;
    }
    return tracks;
}

/// By species, and then the world's.
std::vector<std::vector<Track>> all_tracks(const Scenario& scenario, const Layout& layout) {
    const Model& model = *scenario.model;
    const std::size_t steps = static_cast<std::size_t>(scenario.steps) + 1;
    std::vector<std::vector<Track>> all;
    for (const Species& species : model.species) {
        const SpeciesLayout& own = layout.species[all.size()];
        all.push_back(tracks_of(species.state, {steps, static_cast<std::size_t>(own.count)},
                                [&](std::size_t word, std::size_t agent) {
                                    return agent_address(own, word, static_cast<std::int64_t>(agent));
                                }));
    }
    all.push_back(tracks_of(model.world_state, {steps}, [&](std::size_t word, std::size_t /*agent*/) {
        return world_state_address(model, layout) + word;
    }));

    double bytes = 0;
    for (const std::vector<Track>& tracks : all) {
        for (const Track& track : tracks) bytes += static_cast<double>(track.addresses.size() * steps * sizeof(float));
    }
    if (const auto available = static_cast<double>(host_memory_bytes()); bytes > available) {
        refuse("the trajectory needs {:.1f} GB of memory, and this machine has {:.1f} GB", bytes / 1e9,
               available / 1e9);
    }
    return all;
}

}  // namespace

Trajectory simulate(const Experiment& experiment, const Scene& scene, const Options& options) {
    const HostThreads threads(options);
    const Setting& setting = experiment.inner().setting(scene.setting);
    const Scenario& scenario = setting.scenario;
    const Model& model = *scenario.model;
    const Lineup lineup(scenario, genomes_by_species(setting, scene.genomes));
    std::optional<Start> start;
    if (!scene.start.empty()) {
        start.emplace(read_file(scene.start, max_start_file_bytes), scene.start.string(), model).check(scenario);
    }

    const ChosenDevice chosen = open_one_device(options, episodes_workload({&setting, 1}, 1));
    const Program& program = chosen.programs->of(scenario);
    std::vector<std::vector<Track>> all = all_tracks(scenario, program.layout);
    const RandomKey key{scene.seed.value_or(experiment.seeds().front()), Purpose::test_episode, 0, scene.episode};
    const auto see = [&](int step, std::span<float> store) {
        if (step == 0 && start) start->apply(program.layout, store);
        for (std::vector<Track>& tracks : all) {
            for (Track& track : tracks) track.see(store);
        }
        return true;
    };
    const shoal::Scores scores =
        shoal::Evaluator(*chosen.device, budget_of(options)).observe(program, lineup.world(scenario, key), see);

    Trajectory trajectory;
    for (const std::string& name : score_names(model)) {
        trajectory.scores.emplace_back(name, scores.values[trajectory.scores.size()]);
    }
    for (std::size_t n = 0; n < all.size(); ++n) {
        std::vector<Series>& own =
            n < model.species.size() ? trajectory.agents[model.species[n].name] : trajectory.world;
        for (Track& track : all[n]) own.push_back(std::move(track.series));
    }
    return trajectory;
}

}  // namespace shoal::api
