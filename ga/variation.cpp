#include "ga/variation.hpp"

namespace shoal {

using Kind = Option::Kind;

std::vector<Option> RandomGenomes::options() {
    return {
        only_if("genome", {"reals"},
                {"initial.sigma", Kind::real, 1.0F, 0, 1000,
                 "Standard deviation of a random gene. One with bounds is uniform."}),
        only_if("genome", {"bytes"}, {"initial.length", Kind::integer, 5000, 2, 500'000, "Bytes in a random genome."}),
        only_if("genome", {"bytes"},
                {"initial.gates", Kind::integer, 4, 0, 10'000, "Start codons written into it at random places."})};
}

RandomGenomes::RandomGenomes(const Settings& settings, const GenomeForm& form) : form_(form) {
    if (form.is_bytes()) {
        length_ = std::max(settings.count("initial.length"), form.motif.size());
        motifs_ = settings.count("initial.gates");
    } else {
        sigma_ = settings.real("initial.sigma");
    }
}

void RandomGenomes::operator()(Genome& genome, const Luck& luck) const {
    genome.step = 0;
    genome.reals.resize(form_.genes);
    genome.bytes.resize(length_);
    if (form_.is_bytes()) {
        std::memcpy(genome.bytes.data(), luck.words(Purpose::initial_genes, length_ / 4 + 1).data(), length_);
        for (const std::uint32_t word : luck.words(Purpose::initial_motifs, motifs_)) {
            std::ranges::copy(form_.motif, &genome.bytes[index_from(word, length_ - form_.motif.size())]);
        }
    } else if (form_.bounds.empty()) {
        luck.normals(Purpose::initial_genes, genome.reals);
        for (float& gene : genome.reals) gene *= sigma_;
    } else {
        const std::span<const std::uint32_t> words = luck.words(Purpose::initial_genes, form_.genes);
        for (std::size_t gene = 0; gene < form_.genes; ++gene) {
            const auto [low, high] = form_.bounds[gene];
            genome.reals[gene] = std::min(low + (high - low) * exact::sh_uniform_from(words[gene]), high);
        }
    }
}

std::vector<Option> Variation::options(const std::string& crossover, float crossover_rate,
                                       const std::string& mutation) {
    return joined(
        {RandomGenomes::options(),
         {{"initial.founders", Kind::integer, Off{}, 1, 1'000'000,
           "Starts from the mutants of this many random genomes."},
          only_if("genome", {"bytes"},
                  {"initial.rate", Kind::real, 0.01F, 0, 1, "Chance that a founder's byte is drawn afresh."})},
         Crossover::options(crossover, crossover_rate),
         Mutation::options(mutation)});
}

Variation::Variation(const Settings& settings, const Problem& problem)
    : problem_(problem),
      limits_(problem.form),
      random_(settings, problem.form),
      crossover_(settings),
      mutation_(settings),
      random_founders_(static_cast<std::size_t>(settings.unless_off<std::int64_t>("initial.founders").value_or(0))),
      founders_rate_(problem.form.is_bytes() ? settings.real("initial.rate") : 0) {}

/// Individuals take the founders in turn. Each saved one is there once unchanged, so that nothing is lost.
void Variation::found(Genome& genome, const Luck& luck) const {
    if (const Population* const saved = problem_.founders.get()) {
        genome = (*saved)[luck.individual % saved->size()];
        if (luck.individual < saved->size()) return;
    } else if (random_founders_ > 0) {
        random_(genome, luck.of(luck.individual % random_founders_));
    } else {
        return random_(genome, luck);
    }
    if (problem_.form.is_bytes()) {
        mutate_points(genome.bytes, founders_rate_, luck);
    } else {
        mutation_(genome, limits_, luck);
    }
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
    std::vector<Option> all;
    for (const std::vector<Option>& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

}  // namespace shoal
