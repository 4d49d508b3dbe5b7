#pragma once

#include "core/options.hpp"
#include "ga/limits.hpp"
#include "ga/luck.hpp"

namespace shoal {

class Mutation {
public:
    enum class Kind { gaussian, polynomial, adaptive, bytes };

    static std::vector<Option> options(const std::string& kind);

    explicit Mutation(const Settings& settings);

    void operator()(Genome& genome, const Limits& limits, const Luck& luck) const;

private:
    void change_length(std::vector<std::uint8_t>& bytes, const Luck& luck) const;

    Kind kind_ = Kind::bytes;
    float rate_;
    float shape_ = 0;  ///< sigma or eta
    float duplication_ = 0;
    float deletion_ = 0;
    std::size_t stretch_ = 0;
    std::size_t shortest_ = 0;
    std::size_t longest_ = 0;
};

/// Draws each byte afresh with this chance.
void mutate_points(std::vector<std::uint8_t>& bytes, float chance, const Luck& luck);

}  // namespace shoal
