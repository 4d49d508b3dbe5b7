// The numbers that a replay shows in step with the picture.
#pragma once

#include <bit>
#include <optional>
#include <span>

#include "sim/assembly/layout.hpp"
#include "study/replay/recording.hpp"

namespace shoal {

/// A field of the world, or of each of a species' agents, in a store.
struct StoredField {
    std::size_t at = 0;
    bool is_integer = false;
    std::size_t count = 1;

    [[nodiscard]] float of(std::span<const float> store, std::size_t agent) const {
        const float word = store[at + agent];
        return is_integer ? static_cast<float>(std::bit_cast<std::int32_t>(word)) : word;
    }
};

/// By the words of its `stored_fields`.
std::vector<StoredField> fields_in_store(const Species& species, const SpeciesLayout& layout);

/// Follows the scores, the world's fields, the living, and any field of the agents that has a score's name.
class SeriesRecorder {
public:
    SeriesRecorder(const Scenario& scenario, const Layout& layout);

    void see(int step, std::span<const float> store);

    /// Adds the episode's scores to a recording that has its tracks, and the series that change.
    void finish(std::span<const float> scores, Recording& recording);

private:
    struct Followed {
        Series series;
        StoredField field;  ///< which is summed over the agents
        std::optional<std::size_t> score = {};
    };

    [[nodiscard]] Series as_shown(Followed followed, std::span<const float> scores,
                                  const std::vector<int>& steps) const;

    const Scenario& scenario_;
    std::vector<std::string> score_names_;
    std::vector<Followed> followed_;
};

}  // namespace shoal
