// How optimisers that keep genomes make new ones: the first at random or from founders, and the rest from parents.
#pragma once

#include "ga/crossover.hpp"
#include "ga/mutation.hpp"
#include "ga/optimiser.hpp"

namespace shoal {

class RandomGenomes {
public:
    static std::vector<Option> options();

    /// The form outlives this.
    RandomGenomes(const Settings& settings, const GenomeForm& form);

    /// Real genes are uniform within their bounds if they have any, and otherwise normal about zero.
    void operator()(Genome& genome, const Luck& luck) const;

private:
    const GenomeForm& form_;
    float sigma_ = 0;
    std::size_t length_ = 0;
    std::size_t motifs_ = 0;
};

class Variation {
public:
    /// With these defaults for real genes.
    static std::vector<Option> options(const std::string& crossover, float crossover_rate, const std::string& mutation);

    /// The problem outlives this.
    Variation(const Settings& settings, const Problem& problem);

    /// A genome with no parents.
    void found(Genome& genome, const Luck& luck) const;

    /// `parent(0)` and `parent(1)` choose the parents, and return references.
    template <class Parent>
    void breed(Genome& child, const Parent& parent, const Luck& luck) const {
        if (crossover_.happens(luck)) {
            crossover_(child, parent(0), parent(1), limits_, luck);
        } else {
            child = parent(0);
        }
        mutation_(child, limits_, luck);
    }

private:
    const Problem& problem_;
    Limits limits_;
    RandomGenomes random_;
    Crossover crossover_;
    Mutation mutation_;
    std::size_t random_founders_ = 0;
    float founders_rate_ = 0;
};

/// The lists, one after another.
std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);

}  // namespace shoal
