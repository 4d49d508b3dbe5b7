#include "ga/mutation.hpp"

#include "ga/vectorised.hpp"

namespace shoal {
namespace {

/// An evolving step stays within these, so that it neither vanishes nor overflows.
constexpr float least_step = 1e-6F;
constexpr float greatest_step = 1000;

const std::vector<std::string>& mutation_kinds() {
    static const std::vector<std::string> names = {"gaussian", "polynomial", "adaptive"};
    return names;
}

/// Deb and Goyal's, with its spread cut off at the bounds.
SHOAL_VECTORISED void mutate_polynomially(std::span<float> genes, const Limits& limits, float eta,
                                          const Luck::Picked& picked) {
    for (std::size_t n = 0; n < picked.genes.size(); ++n) {
        const std::size_t gene = picked.genes[n];
        const float width = 2 * limits.unit[gene];
        if (width == 0) continue;
        const bool upwards = (picked.words[n] & 1U) != 0;
        const float room = (upwards ? limits.high[gene] - genes[gene] : genes[gene] - limits.low[gene]) / width;
        const float floor = exact::exp((eta + 1) * exact::log(1 - std::min(room, 1.0F)));
        const float drawn = floor + (1 - floor) * exact::sh_uniform_from(picked.words[n]);
        const float step = width * (1 - exact::exp(exact::log(drawn) / (eta + 1)));
        genes[gene] = limits.clamp(gene, genes[gene] + (upwards ? step : -step));
    }
}

}  // namespace

void mutate_points(std::vector<std::uint8_t>& bytes, float chance, const Luck& luck) {
    const Luck::Picked picked = luck.pick(bytes.size(), chance);
    for (std::size_t n = 0; n < picked.genes.size(); ++n) {
        bytes[picked.genes[n]] = static_cast<std::uint8_t>(picked.words[n]);
    }
}

std::vector<Option> Mutation::options(const std::string& kind) {
    using Of = Option::Kind;
    const auto for_bytes = [](Option option) { return only_if("genome", {"bytes"}, std::move(option)); };
    return {
        only_if("genome", {"reals"},
                {"mutation.kind", Of::choice, kind, 0, 0, "How a gene changes.", mutation_kinds()}),
        only_if("genome", {"reals"}, {"mutation.rate", Of::real, 0.05F, 0, 1, "Chance that a gene mutates."}),
        only_if("mutation.kind", {"gaussian", "adaptive"},
                {"mutation.sigma", Of::real, 0.25F, 0, 1000,
                 "Standard deviation of a change, in units; if adaptive, at first."}),
        only_if("mutation.kind", {"polynomial"},
                {"mutation.eta", Of::real, 20.0F, 0, 1000, "The higher, the smaller a change."}),
        for_bytes({"mutation.rate", Of::real, 0.005F, 0, 1, "Chance that a byte is drawn afresh."}),
        for_bytes({"mutation.duplication", Of::real, 0.05F, 0, 1,
                   "Chance that a copy of one stretch is then inserted anywhere."}),
        for_bytes({"mutation.deletion", Of::real, 0.02F, 0, 1, "Chance that one stretch is then deleted."}),
        for_bytes({"mutation.stretch", Of::integer, 512, 1, 100'000, "A stretch has fewer bytes than this."}),
        for_bytes({"mutation.shortest", Of::integer, 1000, 1, 500'000, "No deletion at or below this length."}),
        for_bytes({"mutation.longest", Of::integer, 20'000, 1, 500'000, "No duplication at or above this length."})};
}

Mutation::Mutation(const Settings& settings) : rate_(settings.real("mutation.rate")) {
    if (settings.is("genome", "reals")) {
        kind_ = static_cast<Kind>(std::ranges::find(mutation_kinds(), settings.text("mutation.kind")) -
                                  mutation_kinds().begin());
        shape_ = settings.real(kind_ == Kind::polynomial ? "mutation.eta" : "mutation.sigma");
        return;
    }
    duplication_ = settings.real("mutation.duplication");
    deletion_ = settings.real("mutation.deletion");
    stretch_ = settings.count("mutation.stretch");
    shortest_ = settings.count("mutation.shortest");
    longest_ = settings.count("mutation.longest");
}

void Mutation::change_length(std::vector<std::uint8_t>& bytes, const Luck& luck) const {
    // A stretch is shorter than the genome, which so never becomes empty.
    const auto stretch = [&](const exact::sh_words& draws) {
        const std::size_t length = index_from(draws.b, std::min(stretch_, bytes.size()));
        const auto first = bytes.begin() + static_cast<std::ptrdiff_t>(index_from(draws.c, bytes.size() - length + 1));
        return std::pair(first, first + static_cast<std::ptrdiff_t>(length));
    };
    const exact::sh_words growth = luck.block(Purpose::mutation_length, 0);
    if (bytes.size() < longest_ && exact::sh_uniform_from(growth.a) < duplication_) {
        const auto [first, last] = stretch(growth);
        const std::vector copy(first, last);
        bytes.reserve(bytes.size() + copy.size());  // and not double that
        bytes.insert(bytes.begin() + static_cast<std::ptrdiff_t>(index_from(growth.d, bytes.size() + 1)), copy.begin(),
                     copy.end());
    }
    const exact::sh_words loss = luck.block(Purpose::mutation_length, 1);
    if (bytes.size() > shortest_ && exact::sh_uniform_from(loss.a) < deletion_) {
        const auto [first, last] = stretch(loss);
        bytes.erase(first, last);
    }
}

void Mutation::operator()(Genome& genome, const Limits& limits, const Luck& luck) const {
    if (kind_ == Kind::bytes) {
        mutate_points(genome.bytes, rate_, luck);
        return change_length(genome.bytes, luck);
    }
    std::vector<float>& genes = genome.reals;
    const Luck::Picked picked = luck.pick(genes.size(), rate_);
    if (kind_ == Kind::polynomial) return mutate_polynomially(genes, limits, shape_, picked);
    float sigma = shape_;
    if (kind_ == Kind::adaptive) {
        // Schwefel's log-normal rule: the step changes first, so that selection judges it by the child it made.
        const exact::sh_words draws = luck.block(Purpose::mutation_step);
        const float pace = 1 / std::sqrt(std::max(2 * rate_ * static_cast<float>(genes.size()), 2.0F));
        const float factor = exact::exp(pace * exact::sh_normal_from(draws.a, draws.b));
        sigma = genome.step = std::clamp((genome.step > 0 ? genome.step : shape_) * factor, least_step, greatest_step);
    }
    for (std::size_t n = 0; n < picked.genes.size(); ++n) {
        const std::size_t gene = picked.genes[n];
        genes[gene] = limits.clamp(gene, genes[gene] + sigma * limits.unit[gene] * picked.normals[n]);
    }
}

}  // namespace shoal
