// What one launch needs on the device: a job for each world, and the parameters and brains that the jobs point at.
#pragma once

#include <unordered_map>

#include "sim/assembly/layout.hpp"
#include "sim/world.hpp"

namespace shoal {

class Cargo {
public:
    /// Takes the first worlds that fit in `most_bytes`, if each needs `bytes_each` besides its data, and says
    /// how many that is. Worlds that share a scenario or a brain share one copy of it.
    std::size_t plan(const Layout& layout, std::span<const World> worlds, std::size_t bytes_each,
                     std::size_t most_bytes);

    [[nodiscard]] std::span<const std::uint32_t> jobs() const { return jobs_; }
    [[nodiscard]] std::size_t data_words() const { return data_words_; }

    /// Fills the data buffer, on the host's threads.
    void write(std::span<float> data) const;

private:
    struct Copy {
        std::span<const float> words;
        std::size_t at;
    };
    /// A mixed team's brains, word by word; or, if they differ in length, where each starts.
    struct Table {
        const SpeciesLayout* species;
        std::span<const Brain> brains;
        std::size_t at;
    };

    std::size_t place(std::span<const float> words);
    std::size_t place_team(const SpeciesLayout& species, std::span<const Brain> brains);
    void write_table(const Table& table, std::span<float> data) const;

    std::vector<std::uint32_t> jobs_;
    std::size_t data_words_ = 0;
    std::vector<Copy> copies_;
    std::vector<Table> tables_;
    std::unordered_map<const float*, std::size_t> placed_;
};

}  // namespace shoal
