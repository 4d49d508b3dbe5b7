#include "sim/cargo.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace shoal {
namespace {

/// A CPU reads whole registers around the words that it wants, so the buffer has this much to spare at each end.
constexpr std::size_t margin = 32;

}  // namespace

std::size_t Cargo::place(std::span<const float> words) {
    const auto [found, is_new] = placed_.try_emplace(words.data(), data_words_);
    if (is_new) {
        copies_.push_back({words, data_words_});
        data_words_ += words.size();
    }
    return found->second;
}

std::size_t Cargo::place_team(const SpeciesLayout& species, std::span<const Brain> brains) {
    if (brains.empty()) return 0;
    if (!species.mixed) return place(brains.front());
    if (species.brain_words == 0) {
        for (const Brain& brain : brains) place(brain);
    }
    const std::size_t at = (data_words_ + margin - 1) / margin * margin;
    data_words_ = at + static_cast<std::size_t>(species.capacity * std::max(species.brain_words, 1));
    tables_.push_back({&species, brains, at});
    return at;
}

std::size_t Cargo::plan(const Layout& layout, std::span<const World> worlds, std::size_t bytes_each,
                        std::size_t most_bytes) {
    jobs_.clear();
    copies_.clear();
    tables_.clear();
    placed_.clear();
    data_words_ = margin;
    std::size_t taken = 0;
    for (const World& world : worlds) {
        const RandomKey& key = world.episode;
        const auto word = [](auto value) { return static_cast<std::uint32_t>(value); };
        // A world often has the scenario or the team of the one before it.
        const World* const last = taken > 0 ? &worlds[taken - 1] : nullptr;
        const auto as_before = [&] { return jobs_[jobs_.size() - static_cast<std::size_t>(layout.job_words)]; };
        for (const std::uint32_t own :
             {key.seed, word(key.purpose), key.generation, key.index, word(world.scenario->steps)})
            jobs_.push_back(own);
        jobs_.push_back(last != nullptr && last->scenario == world.scenario ? as_before()
                                                                            : word(place(world.scenario->params)));
        for (std::size_t species = 0; species < layout.species.size(); ++species) {
            const std::span<const Brain> team = world.brains.at(species);
            const bool is_same = last != nullptr && last->brains.at(species).data() == team.data() &&
                                 last->brains.at(species).size() == team.size();
            jobs_.push_back(is_same ? as_before() : word(place_team(layout.species[species], team)));
        }
        const std::size_t bytes = (taken + 1) * bytes_each + (data_words_ + margin) * sizeof(float);
        if (bytes <= most_bytes) {
            ++taken;
        } else if (taken > 0) {
            return plan(layout, worlds.first(taken), bytes_each, most_bytes);
        } else {
            refuse("one world needs {} bytes on the device, and its memory is capped at {}", bytes, most_bytes);
        }
    }
    data_words_ += margin;
    return taken;
}

void Cargo::write_table(const Table& table, std::span<float> data) const {
    const auto capacity = static_cast<std::size_t>(table.species->capacity);
    const auto words = static_cast<std::size_t>(table.species->brain_words);
    // A cache line's worth of agents at a time.
    constexpr std::size_t line = 16;
    for (std::size_t first = 0; first < capacity; first += line) {
        std::array<const float*, line> brains{};
        for (std::size_t n = 0; n < line; ++n) brains[n] = table.brains[(first + n) % table.brains.size()].data();
        float* to = &data[table.at + first];
        for (std::size_t n = 0; words == 0 && n < line; ++n) {
            to[n] = std::bit_cast<float>(static_cast<std::uint32_t>(placed_.at(brains[n])));
        }
        for (std::size_t word = 0; word < words; ++word, to += capacity) {
            for (std::size_t n = 0; n < line; ++n) to[n] = brains[n][word];
        }
    }
}

void Cargo::write(std::span<float> data) const {
    const std::size_t parts = copies_.size() + tables_.size();
    parallel_for(parts, data_words_ / (parts + 1) / 8, [&](std::size_t n) {
        if (n >= copies_.size()) return write_table(tables_[n - copies_.size()], data);
        std::ranges::copy(copies_[n].words, &data[copies_[n].at]);
    });
}

}  // namespace shoal
