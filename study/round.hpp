// The worlds that a run must have scored before it can go on: a generation, the validation or the test.
// They go out in slices, and a genome is bred and decoded only when a slice first needs it.
#pragma once

#include "sim/world.hpp"
#include "study/seating.hpp"

namespace shoal {

/// One species in a round.
struct Troupe {
    Population candidates = {};
    const Optimiser* breeder = nullptr;  ///< of the candidates, if they are yet to be bred
    std::shared_ptr<const Population> opponents = nullptr;
};

/// What a species' candidates scored.
struct Standings {
    std::vector<float> outcomes;  ///< as its optimiser takes them, aggregated over each one's episodes
    Scores means;                 ///< a row for each
};

class Round {
public:
    /// `key` has the seed, the purpose and the generation. There is a troupe for each species.
    Round(const Setting& setting, std::vector<Troupe> troupes, const RandomKey& key);

    [[nodiscard]] std::size_t size() const { return seating_.episodes.size(); }

    /// Makes the worlds from `first` on. They point into this round.
    void lay_out(std::size_t first, std::span<World> worlds);

    /// Takes the scores of `count` worlds from `first` on, which begin at row `row`. Says if that was the last.
    bool record(std::size_t first, std::size_t count, const Scores& scores, std::size_t row);

    // Once all are recorded.
    [[nodiscard]] Standings standings(const Breed& breed) const;
    [[nodiscard]] Population& candidates(std::size_t species) { return troupes_[species].candidates; }

private:
    /// A species' members, decoded.
    struct Brains {
        std::vector<Brain> of_member;
        std::vector<std::vector<float>> storage;
        std::vector<bool> is_made;
        std::vector<Brain> of_seat;  ///< in a mixed team
    };

    void make_brains(std::size_t species, std::span<const std::uint32_t> members);

    const Setting& setting_;
    std::vector<Troupe> troupes_;
    RandomKey key_;
    Seating seating_;
    std::vector<Brains> brains_;
    std::size_t own_columns_ = 0;
    Scores scores_;
    std::size_t recorded_ = 0;
};

}  // namespace shoal
