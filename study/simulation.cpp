#include "study/simulation.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/text.hpp"
#include "sim/genome_file.hpp"

namespace shoal {

Simulation::Simulation(const Experiment& experiment, SimulationRequest request)
    : experiment_(experiment), request_(std::move(request)), genomes_(experiment.model->species.size()) {
    const Model& model = *experiment.model;
    if (experiment.run_count() * request_.episodes > max_worlds_in_a_generation) {
        refuse("--episodes: more than {} episodes in all", max_worlds_in_a_generation);
    }
    for (const std::string& argument : request_.genomes) read_genome(argument);
    for (std::size_t species = 0; species < genomes_.size(); ++species) {
        if (!model.species[species].has_controller() || !genomes_[species].empty()) continue;
        notes_.push_back(
            fmt::format("no --genome for {}, so its controller has its default genes", model.species[species].name));
    }
    if (!request_.start.empty()) {
        start_.emplace(read_file(request_.start, max_start_file_bytes), request_.start.string(), model);
        for (const Setting& setting : experiment.settings) start_->check(setting.scenario);
    }
    if (request_.trajectory.empty()) return;
    const fs::file_status status = fs::symlink_status(request_.trajectory);
    if ((fs::exists(status) && !fs::is_regular_file(status)) ||
        !fs::is_directory(fs::absolute(request_.trajectory).parent_path())) {
        refuse("--trajectory: {} must be an ordinary file, in a folder that exists", request_.trajectory.string());
    }
    if (experiment.run_count() * request_.episodes > 1) {
        notes_.push_back(
            fmt::format("the trajectory is of the first episode alone (seed {})", experiment.seeds.front()));
    }
}

void Simulation::read_genome(const std::string& argument) {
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
    if (!genomes_[index].empty()) refuse("--genome: {} is given two", species->name);

    genomes_[index] = parse_genome(read_file(path, max_genome_file_bytes), path);
    for (const Setting& setting : experiment_.settings)
        setting.scenario.controllers[index]->check(genomes_[index], {path});
}

Scores Simulation::observe(Evaluator& evaluator, const Program& program, const World& world, bool records) const {
    const Model& model = *experiment_.model;
    std::optional<AtomicFile> trajectory;
    if (records) trajectory.emplace(request_.trajectory).write(trajectory_header(model));
    Scores scores = evaluator.observe(program, world, [&](int step, std::span<float> store) {
        if (step == 0 && start_) start_->apply(program.layout, store);
        if (trajectory) trajectory->write(trajectory_rows(model, program.layout, step, store));
        return records;
    });
    if (trajectory) trajectory->commit();
    return scores;
}

Scores Simulation::run(Device& device, std::size_t device_memory_bytes) const {
    // Worlds that share a kernel go in the same launches, whichever settings they come from.
    struct Group {
        std::vector<std::vector<float>> genomes;
        std::vector<World> worlds;
        Scores scores;
        std::size_t taken = 0;
    };
    std::map<std::string, Group> groups;
    for (const Setting& setting : experiment_.settings) {
        const Scenario& scenario = setting.scenario;
        Group& group = groups[scenario.shape];
        for (std::size_t species = group.genomes.size(); species < genomes_.size(); ++species) {
            const auto& controller = scenario.controllers[species];
            group.genomes.push_back(controller
                                        ? (genomes_[species].empty() ? controller->default_genome() : genomes_[species])
                                        : std::vector<float>{});
        }
        World world{&scenario, {}};
        std::ranges::transform(group.genomes, world.genomes.begin(), [](const auto& genome) { return genome.data(); });
        for (const std::uint32_t seed : experiment_.seeds) {
            for (std::uint32_t episode = 0; episode < request_.episodes; ++episode) {
                world.episode = {seed, Purpose::test_episode, 0, episode};
                group.worlds.push_back(world);
            }
        }
    }

    Programs programs(device);
    Evaluator evaluator(device, {device_memory_bytes});
    for (auto& [shape, group] : groups) {
        const Program& program = programs.of(*group.worlds.front().scenario);
        const bool records = !request_.trajectory.empty() && shape == experiment_.settings.front().scenario.shape;
        const std::size_t observed = start_ ? group.worlds.size() : static_cast<std::size_t>(records);
        for (std::size_t n = 0; n < observed; ++n)
            group.scores.append(observe(evaluator, program, group.worlds[n], records && n == 0));
        group.scores.append(evaluator.evaluate(program, std::span(group.worlds).subspan(observed)));
    }

    Scores means{1 + experiment_.model->metrics.size(), {}};
    for (const Setting& setting : experiment_.settings) {
        Group& group = groups.at(setting.scenario.shape);
        for (std::size_t n = 0; n < experiment_.seeds.size(); ++n, group.taken += request_.episodes) {
            group.scores.append_means(group.taken, request_.episodes, means.values);
        }
    }
    return means;
}

}  // namespace shoal
