#pragma once

#include "core/options.hpp"
#include "ga/limits.hpp"
#include "ga/luck.hpp"

namespace shoal {

/// Makes one child from two parents.
class Crossover {
public:
    enum class Kind { uniform, one_point, two_point, blend, sbx };

    static std::vector<Option> options(const std::string& kind, float rate);

    explicit Crossover(const Settings& settings);

    /// Whether this individual has a second parent.
    [[nodiscard]] bool happens(const Luck& luck) const;

    /// Genomes of unequal length are lined up at their starts, and only `one_point` gives the mate's length.
    void operator()(Genome& child, const Genome& parent, const Genome& mate, const Limits& limits,
                    const Luck& luck) const;

private:
    Kind kind_;
    float rate_;
    float shape_ = 0;  ///< alpha or eta
};

}  // namespace shoal
