#include "ga/crossover.hpp"

#include "ga/vectorised.hpp"

namespace shoal {
namespace {

const std::vector<std::string>& crossover_kinds() {
    static const std::vector<std::string> names = {"uniform", "one_point", "two_point", "blend", "sbx"};
    return names;
}

/// A word of `coins` serves 32 genes.
template <class Gene>
SHOAL_VECTORISED void toss(Gene* __restrict child, const Gene* __restrict parent, const Gene* __restrict mate,
                           const std::uint32_t* coins, std::size_t count) {
    for (std::size_t first = 0; first < count; first += 32, child += 32, parent += 32, mate += 32) {
        const std::uint32_t word = coins[first / 32];
        const auto some = static_cast<std::uint32_t>(std::min<std::size_t>(32, count - first));
        for (std::uint32_t n = 0; n < some; ++n) {
            const Gene own = parent[n];
            const Gene other = mate[n];
            child[n] = ((word >> n) & 1U) != 0 ? other : own;
        }
    }
}

template <class Gene>
void exchange(Crossover::Kind kind, std::vector<Gene>& child, const std::vector<Gene>& parent,
              const std::vector<Gene>& mate, const Luck& luck) {
    const std::size_t shared = std::min(parent.size(), mate.size());
    const auto take = [&](const std::vector<Gene>& source, std::size_t from, std::size_t to) {
        std::copy(source.data() + from, source.data() + to, child.data() + from);
    };
    child.resize(kind == Crossover::Kind::one_point && shared > 1 ? mate.size() : parent.size());
    if (kind == Crossover::Kind::uniform) {
        toss(child.data(), parent.data(), mate.data(), luck.words(Purpose::crossover_genes, shared / 32 + 1).data(),
             shared);
        return take(parent, shared, parent.size());
    }
    if (shared < 2) return take(parent, 0, parent.size());
    // A cut lies between two genes, and a second cut differs from the first.
    const exact::sh_words draws = luck.block(Purpose::crossover_genes);
    std::size_t from = 1 + index_from(draws.a, shared - 1);
    std::size_t to = kind == Crossover::Kind::one_point ? child.size() : shared;
    if (kind == Crossover::Kind::two_point && shared > 2) {
        to = 1 + index_from(draws.b, shared - 2);
        if (to >= from) ++to;
        if (to < from) std::swap(from, to);
    }
    take(parent, 0, from);
    take(mate, from, to);
    if (to < child.size()) take(parent, to, child.size());
}

/// Eshelman and Schaffer's BLX-alpha.
SHOAL_VECTORISED void blend(std::span<float> child, const float* parent, const float* mate, const Limits& limits,
                            float alpha, const std::uint32_t* words) {
    for (std::size_t n = 0; n < child.size(); ++n) {
        const float along = (1 + 2 * alpha) * exact::sh_uniform_from(words[n]) - alpha;
        child[n] = limits.clamp(n, parent[n] + (mate[n] - parent[n]) * along);
    }
}

/// Deb and Agrawal's simulated binary crossover, on half of the genes, with its spread cut off at the bounds.
SHOAL_VECTORISED void simulate_binary(float* __restrict child, const float* parent, const float* mate,
                                      const Limits& limits, float eta, std::span<const std::uint32_t> words) {
    const float* const lows = limits.low.data();
    const float* const highs = limits.high.data();
    for (std::size_t n = 0; n < words.size(); ++n) {
        const float own = parent[n];
        const float other = mate[n];
        const float low = lows[n];
        const float high = highs[n];
        const float half_gap = 0.5F * std::abs(other - own);
        const float middle = 0.5F * (own + other);
        const bool upwards = (words[n] & 1U) != 0;
        const float room = std::max((upwards ? high - middle : middle - low) / half_gap, 1.0F);
        const float drawn = exact::sh_uniform_from(words[n]) * (2 - exact::exp(-(eta + 1) * exact::log(room)));
        const float spread = exact::exp(exact::log(drawn <= 1 ? drawn : 1 / (2 - drawn)) / (eta + 1));
        const float crossed = std::min(std::max(middle + (upwards ? spread : -spread) * half_gap, low), high);
        const float unless_alike = half_gap > 0 ? crossed : own;
        child[n] = (words[n] & 2U) != 0 ? unless_alike : own;
    }
}

}  // namespace

std::vector<Option> Crossover::options(const std::string& kind, float rate) {
    using Of = Option::Kind;
    const std::string kind_help = "How a child combines two parents.";
    const std::string rate_help = "Chance that a child has two parents.";
    const std::vector<std::string> exchanges(crossover_kinds().begin(),
                                             crossover_kinds().begin() + static_cast<int>(Crossover::Kind::blend));
    return {only_if("genome", {"reals"}, {"crossover.kind", Of::choice, kind, 0, 0, kind_help, crossover_kinds()}),
            only_if("genome", {"reals"}, {"crossover.rate", Of::real, rate, 0, 1, rate_help}),
            only_if("genome", {"bytes"}, {"crossover.kind", Of::choice, "one_point", 0, 0, kind_help, exchanges}),
            only_if("genome", {"bytes"}, {"crossover.rate", Of::real, 0.0F, 0, 1, rate_help}),
            only_if("crossover.kind", {"blend"},
                    {"crossover.alpha", Of::real, 0.5F, 0, 10, "How far beyond its parents a gene may lie, in gaps."}),
            only_if("crossover.kind", {"sbx"},
                    {"crossover.eta", Of::real, 15.0F, 0, 1000, "The higher, the nearer a gene lies to a parent's."})};
}

Crossover::Crossover(const Settings& settings)
    : kind_(static_cast<Kind>(std::ranges::find(crossover_kinds(), settings.text("crossover.kind")) -
                              crossover_kinds().begin())),
      rate_(settings.real("crossover.rate")) {
    if (kind_ == Crossover::Kind::blend) shape_ = settings.real("crossover.alpha");
    if (kind_ == Crossover::Kind::sbx) shape_ = settings.real("crossover.eta");
}

bool Crossover::happens(const Luck& luck) const {
    return exact::sh_uniform_from(luck.block(Purpose::crossover).a) < rate_;
}

void Crossover::operator()(Genome& child, const Genome& parent, const Genome& mate, const Limits& limits,
                           const Luck& luck) const {
    child.step = 0.5F * (parent.step + mate.step);
    if (parent.reals.empty()) return exchange(kind_, child.bytes, parent.bytes, mate.bytes, luck);
    if (kind_ < Crossover::Kind::blend) return exchange(kind_, child.reals, parent.reals, mate.reals, luck);
    child.reals.resize(parent.reals.size());
    const std::span<const std::uint32_t> words = luck.words(Purpose::crossover_genes, child.reals.size());
    if (kind_ == Crossover::Kind::blend) {
        blend(child.reals, parent.reals.data(), mate.reals.data(), limits, shape_, words.data());
    } else {
        simulate_binary(child.reals.data(), parent.reals.data(), mate.reals.data(), limits, shape_, words);
    }
}

}  // namespace shoal
