// A Markov brain (Olson et al. 2013): 32 one-bit nodes, and random gates that a genome of bytes spells out.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "sim/controller.hpp"

namespace shoal {
namespace {

constexpr std::uint32_t nodes = 32;
constexpr std::array<std::uint8_t, 2> start_codon = {42, 213};
constexpr std::size_t idle_gate_words = 8;

/// A gate's bytes, counted from its start codon.
class Gate {
public:
    Gate(std::span<const std::uint8_t> genome, std::size_t start) : genome_(genome), start_(start) {}

    [[nodiscard]] bool exists() const { return byte(0) == start_codon[0] && byte(1) == start_codon[1]; }

    /// In the form that markov.h describes.
    void append_to(std::vector<std::uint32_t>& brain) const {
        const std::uint32_t outputs = 1 + byte(2) % 4;
        const std::uint32_t inputs = 1 + byte(3) % 4;
        const std::uint32_t columns = 1U << outputs;
        brain.insert(brain.end(), {inputs, outputs});
        for (std::uint32_t n = 0; n < 4; ++n) brain.push_back(byte(8 + n) % nodes);
        for (std::uint32_t column = 0; column < columns; ++column) {
            std::uint32_t written = 0;
            for (std::uint32_t n = 0; n < outputs; ++n) written |= ((column >> n) & 1U) << (byte(12 + n) % nodes);
            brain.push_back(written);
        }
        for (std::uint32_t row = 0; row < 1U << inputs; ++row) {
            const auto weight = [&](std::uint32_t column) { return std::max(byte(24 + row * columns + column), 1U); };
            std::uint64_t total = 0;
            for (std::uint32_t column = 0; column < columns; ++column) total += weight(column);
            std::uint64_t before = 0;
            for (std::uint32_t column = 0; column < columns; ++column) {
                brain.push_back(static_cast<std::uint32_t>((before << 31U) / total));
                before += weight(column);
            }
        }
    }

private:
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
        std::vector<std::uint32_t> words = {0};
        const std::span<const std::uint8_t> bytes = genome.bytes;
        for (std::size_t start = 0; start < bytes.size(); ++start) {
            const auto* next =
                static_cast<const std::uint8_t*>(std::memchr(&bytes[start], start_codon[0], bytes.size() - start));
            if (next == nullptr) break;
            start = static_cast<std::size_t>(next - bytes.data());
            if (const Gate gate(bytes, start); gate.exists()) {
                ++words.front();
                gate.append_to(words);
            }
        }
        words.resize(words.size() + idle_gate_words);
        storage.resize(words.size());
        std::ranges::transform(words, storage.begin(), std::bit_cast<float, std::uint32_t>);
        return storage;
    }

    void define(const ControllerSite& site) const override {
        std::string sense;
        for (std::size_t n = 0; n < inputs_.size(); ++n) {
            sense += fmt::format("if (in->{} > 0.5f) nodes |= {}u; ", inputs_[n].member, 1U << n);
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
