// A Markov brain (Olson et al. 2013): 32 one-bit nodes, and random gates that a genome of bytes spells out.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "sim/controller.hpp"

namespace shoal {
namespace {

constexpr std::uint32_t nodes = 32;
constexpr std::array<std::uint8_t, 2> start_codon = {42, 213};
constexpr std::size_t idle_gate_words = 20;

/// Appends a row in the form that markov.h describes. Vose's pairing, in whole numbers.
void append_alias_table(std::span<const std::uint32_t> weights, std::vector<std::uint32_t>& brain) {
    const auto columns = static_cast<std::uint32_t>(weights.size());
    const std::uint32_t full = std::accumulate(weights.begin(), weights.end(), 0U);
    const std::size_t first = brain.size();
    std::array<std::uint32_t, 16> left{};
    std::uint32_t light = 0;  // these two have a bit for each column
    for (std::uint32_t column = 0; column < columns; ++column) {
        left.at(column) = weights[column] * columns;
        light |= left.at(column) < full ? 1U << column : 0;
        brain.push_back(column);  // a slot that is its column's alone
    }
    for (std::uint32_t heavy = ((1U << columns) - 1) & ~light; light != 0;) {
        const auto slot = static_cast<std::uint32_t>(std::countr_zero(light));
        const auto giver = static_cast<std::uint32_t>(std::countr_zero(heavy));
        brain[first + slot] = static_cast<std::uint32_t>((std::uint64_t{left.at(slot)} << 28U) / full) << 4U | giver;
        light &= light - 1;
        left.at(giver) -= full - left.at(slot);
        if (left.at(giver) >= full) continue;
        heavy &= heavy - 1;
        light |= 1U << giver;
    }
}

/// A gate's bytes, counted from its start codon.
class Gate {
public:
    Gate(std::span<const std::uint8_t> genome, std::size_t start) : genome_(genome), start_(start) {}

    [[nodiscard]] bool exists() const { return byte(0) == start_codon[0] && byte(1) == start_codon[1]; }

    /// These two have a bit for each node.
    [[nodiscard]] std::uint32_t reads() const { return nodes_at(8, (1U << inputs()) - 1); }
    [[nodiscard]] std::uint32_t writes() const { return nodes_at(12, (1U << outputs()) - 1); }

    /// In the form that markov.h describes.
    void append_to(std::vector<std::uint32_t>& brain) const {
        std::uint32_t head = (4 - inputs()) << 20U | outputs() << 22U;
        for (std::uint32_t n = 0; n < 4; ++n) head |= byte(8 + n) % nodes << 5 * n;
        brain.push_back(head);
        const std::uint32_t columns = 1U << outputs();
        for (std::uint32_t column = 0; column < columns; ++column) brain.push_back(nodes_at(12, column));
        for (std::uint32_t row = 0; row < 1U << inputs(); ++row) {
            std::array<std::uint32_t, 16> weights{};
            for (std::uint32_t n = 0; n < columns; ++n) weights.at(n) = std::max(byte(24 + row * columns + n), 1U);
            append_alias_table(std::span(weights).first(columns), brain);
        }
    }

private:
    [[nodiscard]] std::uint32_t outputs() const { return 1 + byte(2) % 4; }
    [[nodiscard]] std::uint32_t inputs() const { return 1 + byte(3) % 4; }

    /// Of the four named from `offset` on, those that `chosen` has a bit for.
    [[nodiscard]] std::uint32_t nodes_at(std::size_t offset, std::uint32_t chosen) const {
        std::uint32_t named = 0;
        for (std::uint32_t n = 0; n < 4; ++n) named |= ((chosen >> n) & 1U) << byte(offset + n) % nodes;
        return named;
    }

    [[nodiscard]] std::uint32_t byte(std::size_t offset) const { return genome_[(start_ + offset) % genome_.size()]; }

    std::span<const std::uint8_t> genome_;
    std::size_t start_;
};

class Markov : public Controller {
public:
    explicit Markov(const Species& species) : inputs_(words_of(species.inputs)), outputs_(words_of(species.outputs)) {}

    [[nodiscard]] GenomeForm form() const override { return {0, {}, {start_codon.begin(), start_codon.end()}}; }
    [[nodiscard]] int memory_words() const override { return 1; }

    [[nodiscard]] Brain decode(const Genome& genome, std::vector<float>& storage) const override {
        std::vector<Gate> gates;
        const std::span<const std::uint8_t> bytes = genome.bytes;
        for (std::size_t start = 0; start < bytes.size(); ++start) {
            const auto* next =
                static_cast<const std::uint8_t*>(std::memchr(&bytes[start], start_codon[0], bytes.size() - start));
            if (next == nullptr) break;
            start = static_cast<std::size_t>(next - bytes.data());
            if (const Gate gate(bytes, start); gate.exists()) gates.push_back(gate);
        }
        drop_idle(gates);
        std::vector<std::uint32_t> words = {static_cast<std::uint32_t>(gates.size())};
        for (const Gate& gate : gates) gate.append_to(words);
        words.resize(words.size() + idle_gate_words);
        storage.resize(words.size());
        std::ranges::transform(words, storage.begin(), std::bit_cast<float, std::uint32_t>);
        return storage;
    }

    void define(const ControllerSite& site) const override {
        std::string sense;
        for (std::size_t n = 0; n < inputs_.size(); ++n) {
            sense += fmt::format("if (in->{} > 0.5f) sensed |= {}u; ", inputs_[n].member, 1U << n);
        }
        std::string act;
        for (std::size_t n = 0; n < outputs_.size(); ++n) {
            act += fmt::format("out->{} = (int)(next >> {}) & 1; ", outputs_[n].member, nodes - outputs_.size() + n);
        }
        std::vector<Blank> blanks = site.blanks;
        blanks.insert(blanks.end(), {{"sense", sense}, {"act", act}});
        site.add_rules("sim/controllers/markov.h", blanks);
    }

private:
    /// Most gates write only to nodes that sensing overwrites, or that nothing reads on the way to an output.
    void drop_idle(std::vector<Gate>& gates) const {
        const auto first_nodes = [](std::size_t count) {
            return static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
        };
        std::uint32_t needed = ~first_nodes(nodes - outputs_.size());
        for (std::uint32_t before = 0; std::exchange(before, needed) != needed;) {
            for (const Gate& gate : gates) {
                if ((gate.writes() & needed) != 0) needed |= gate.reads() & ~first_nodes(inputs_.size());
            }
        }
        std::erase_if(gates, [&](const Gate& gate) { return (gate.writes() & needed) == 0; });
    }

    std::vector<Word> inputs_;
    std::vector<Word> outputs_;
};

std::unique_ptr<Controller> make_markov(const Settings& /*settings*/, const Species& species, const Location& where) {
    if (words_of(species.inputs).size() + words_of(species.outputs).size() > nodes) {
        refuse_at(where, "controllers.{}: markov has {} nodes for inputs and outputs together", species.name, nodes);
    }
    return std::make_unique<Markov>(species);
}

}  // namespace

ControllerKind markov_controller() {
    return {"markov", {}, make_markov};
}

}  // namespace shoal
