#include "sim/world.hpp"

#include <algorithm>

namespace shoal {

Lineup::Lineup(const Scenario& scenario, std::vector<Population> genomes)
    : genomes_(std::move(genomes)), brains_(scenario.controllers.size()) {
    genomes_.resize(brains_.size());
    for (std::size_t species = 0; species < brains_.size(); ++species) {
        const Controller* const controller = scenario.controllers[species].get();
        if (controller == nullptr) continue;
        if (genomes_[species].empty()) genomes_[species].push_back(controller->default_genome());
        for (const Genome& genome : genomes_[species]) {
            brains_[species].push_back(controller->decode(genome, storage_.emplace_back()));
        }
    }
}

World Lineup::world(const Scenario& scenario, const RandomKey& episode) const {
    World world{&scenario, episode};
    for (std::size_t species = 0; species < brains_.size(); ++species) {
        const std::span<const Brain> all = brains_[species];
        world.brains.at(species) =
            all.empty() || scenario.mixed[species] ? all : all.subspan(episode.index % all.size(), 1);
    }
    return world;
}

void Scores::append(const Scores& more) {
    columns = std::max(columns, more.columns);
    values.insert(values.end(), more.values.begin(), more.values.end());
    own.insert(own.end(), more.own.begin(), more.own.end());
}

void Scores::append_means(std::size_t first, std::size_t count, std::vector<float>& means) const {
    for (std::size_t column = 0; column < columns; ++column) {
        Mean mean;
        for (std::size_t world = first; world < first + count; ++world) mean.add(of(world)[column]);
        means.push_back(mean.value());
    }
}

}  // namespace shoal
