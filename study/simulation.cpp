#include "study/simulation.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "sim/relay.hpp"
#include "study/tables.hpp"

namespace shoal {

Simulation::Simulation(const Experiment& experiment, SimulationRequest request)
    : experiment_(experiment), request_(std::move(request)) {
    const Model& model = *experiment.model;
    if (experiment.run_count() * request_.episodes > max_worlds_in_a_generation) {
        refuse("--episodes: more than {} episodes in all", max_worlds_in_a_generation);
    }
    std::map<std::size_t, GenomeSet> given;
    for (const std::string& argument : request_.genomes) read_genome(argument, given);
    std::set<std::size_t> defaulted;
    for (const Setting& setting : experiment.settings) {
        const auto key = std::pair(setting.scenario.shape, setting.genomes);
        if (lineups_.contains(key)) continue;
        std::vector<Population> genomes(model.species.size());
        for (std::size_t species = 0; species < genomes.size(); ++species) {
            if (given.contains(species)) {
                genomes[species] = given.at(species).genomes_for(*setting.scenario.controllers[species]);
            } else if (setting.genomes[species]) {
                genomes[species] = *setting.genomes[species];
            } else if (model.species[species].has_controller() && defaulted.insert(species).second) {
                notes_.push_back(fmt::format("no --genome for {}, so its controller has its default genes",
                                             model.species[species].name));
            }
        }
        lineups_.emplace(key, Lineup(setting.scenario, std::move(genomes)));
    }
    if (!request_.start.empty()) {
        start_.emplace(read_file(request_.start, max_start_file_bytes), request_.start.string(), model);
        for (const Setting& setting : experiment.settings) start_->check(setting.scenario);
    }
    request_.exports.check();
    check_output(request_.timeline, "--timeline");
    if (request_.exports.any() && experiment.run_count() * request_.episodes > 1) {
        notes_.push_back(fmt::format("only the first episode is recorded (seed {})", experiment.seeds.front()));
    }
}

void Simulation::read_genome(const std::string& argument, std::map<std::size_t, GenomeSet>& given) const {
    const std::vector<Species>& all = experiment_.model->species;
    const std::string name = argument.substr(0, argument.find('='));
    auto species = std::ranges::find_if(all, [&](const Species& one) { return same_ignoring_case(one.name, name); });
    std::string path = argument;
    if (species != all.end() && name != argument) {
        path.erase(0, name.size() + 1);
    } else if (name != argument && is_identifier(name) && !fs::exists(argument)) {
        refuse("--genome: unknown species {}; {}", quote(name), suggest(name, names_of(all)));
    } else if (std::ranges::count_if(all, &Species::has_controller) > 1) {
        refuse("--genome: say whose it is, as in --genome {}=FILE",
               std::ranges::find_if(all, &Species::has_controller)->name);
    } else {
        species = std::ranges::find_if(all, &Species::has_controller);
    }
    if (species == all.end() || !species->has_controller())
        refuse("--genome: there is no controller to give {} to", path);
    const auto index = static_cast<std::size_t>(species - all.begin());
    if (given.contains(index)) refuse("--genome: {} is given two", species->name);
    given.emplace(index, GenomeSet(path, species->name, {"--genome"}));
}

Scores Simulation::observe(Evaluator& evaluator, const Program& program, const World& world, bool records,
                           const std::function<void(int, std::span<float>)>& note) const {
    std::optional<Exporter> exporter;
    if (records) exporter.emplace(request_.exports, *world.scenario, program.layout);
    Scores scores = evaluator.observe(program, world, [&](int step, std::span<float> store) {
        if (step == 0 && start_) start_->apply(program.layout, store);
        if (exporter) exporter->see(step, store);
        if (!request_.timeline.empty()) note(step, store);
        return records || !request_.timeline.empty();
    });
    if (exporter) {
        const std::string which = run_label(experiment_, experiment_.settings.front(), world.episode.seed);
        exporter->finish(scores.of(0), experiment_.model_name,
                         fmt::format("{} Test episode 0 ({}).", experiment_.model->description, which));
    }
    return scores;
}

World Simulation::world(const Setting& setting, const Lineup& lineup, std::size_t number) const {
    return lineup.world(setting.scenario, {experiment_.seeds[number / request_.episodes], Purpose::test_episode, 0,
                                           static_cast<std::uint32_t>(number % request_.episodes)});
}

std::vector<Scores> Simulation::watch(Programs& programs, const Budget& budget) const {
    const Model& model = *experiment_.model;
    std::vector<Scores> scores(experiment_.settings.size());
    bool records = request_.exports.any();
    const bool watches_all = start_ || !request_.timeline.empty();
    if (!records && !watches_all) return scores;
    Evaluator evaluator(programs.device(), budget);
    std::optional<AtomicFile> timeline;
    if (!request_.timeline.empty()) {
        timeline.emplace(request_.timeline)
            .write(fmt::format("seed{},episode,step{}\n", sweep_header(experiment_), timeline_header(model)));
    }
    for (std::size_t index = 0; index < scores.size(); ++index) {
        const Setting& setting = experiment_.settings[index];
        const Program& program = programs.of(setting.scenario);
        const std::string cells = sweep_cells(experiment_, setting);
        for (std::size_t n = 0; n < worlds_of_a_setting() && (records || watches_all); ++n) {
            const World one = world(setting, lineup_of(setting), n);
            scores[index].append(
                observe(evaluator, program, one, std::exchange(records, false), [&](int step, std::span<float> store) {
                    timeline->write(fmt::format("{}{},{},{}{}\n", one.episode.seed, cells, one.episode.index, step,
                                                timeline_cells(model, program.layout, store)));
                }));
        }
    }
    if (timeline) timeline->commit();
    return scores;
}

Scores Simulation::run(Programs& programs, std::size_t device_memory_bytes) const {
    const std::size_t columns = 1 + experiment_.model->metrics.size();
    std::vector<Scores> scores = watch(programs, {device_memory_bytes});

    // Worlds that nobody watches go in shared launches, whichever settings they come from.
    struct Unwatched {
        std::size_t setting;
        std::size_t end;  ///< among those of its shape
    };
    std::map<std::string, std::vector<Unwatched>> by_shape;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        std::vector<Unwatched>& all = by_shape[experiment_.settings[index].scenario.shape];
        all.push_back({index, (all.empty() ? 0 : all.back().end) + worlds_of_a_setting() -
                                  scores[index].values.size() / columns});
    }
    Relay relay(programs.device(), {device_memory_bytes});
    for (const auto& shape : by_shape) {
        const std::vector<Unwatched>& all = shape.second;
        const auto lay_out = [&](std::size_t next, std::span<World> worlds) {
            auto own = std::ranges::upper_bound(all, next, {}, &Unwatched::end);
            for (auto one = worlds.begin(); one != worlds.end(); ++own) {
                const Setting& setting = experiment_.settings[own->setting];
                const Lineup& lineup = lineup_of(setting);
                while (one != worlds.end() && next < own->end)
                    *one++ = world(setting, lineup, worlds_of_a_setting() - (own->end - next++));
            }
        };
        const Scores rest =
            relay.evaluate(programs.of(experiment_.settings[all.front().setting].scenario), all.back().end, lay_out);
        const float* first = rest.values.data();
        for (const Unwatched& own : all) {
            const float* const end = rest.values.data() + own.end * columns;
            std::vector<float>& values = scores[own.setting].values;
            values.insert(values.end(), std::exchange(first, end), end);
        }
    }
    Scores means{columns, {}};
    for (Scores& own : scores) {
        own.columns = columns;
        for (std::size_t n = 0; n < worlds_of_a_setting(); n += request_.episodes)
            own.append_means(n, request_.episodes, means.values);
    }
    return means;
}

}  // namespace shoal
