// A Markov brain (Olson et al. 2013): 32 one-bit nodes, and random gates that a genome of bytes spells out.

#include <bit>
#include <cmath>

#include "sim/controller.hpp"

namespace shoal {
namespace {

constexpr std::uint32_t nodes = 32;

/// A gate's bytes, counted from its start codon.
class Gate {
public:
    Gate(std::span<const float> genome, std::size_t start) : genome_(genome), start_(start) {}

    [[nodiscard]] bool exists() const { return byte(0) == 42 && byte(1) == 213; }

    /// In the form that markov.h describes.
    void append_to(std::vector<std::uint32_t>& program) const {
        const std::uint32_t outputs = 1 + byte(2) % 4;
        const std::uint32_t inputs = 1 + byte(3) % 4;
        const std::uint32_t columns = 1U << outputs;
        program.insert(program.end(), {inputs, outputs});
        for (std::uint32_t n = 0; n < 4; ++n) program.push_back(byte(8 + n) % nodes);
        for (std::uint32_t column = 0; column < columns; ++column) {
            std::uint32_t written = 0;
            for (std::uint32_t n = 0; n < outputs; ++n) written |= ((column >> n) & 1U) << (byte(12 + n) % nodes);
            program.push_back(written);
        }
        for (std::uint32_t row = 0; row < 1U << inputs; ++row) {
            const auto weight = [&](std::uint32_t column) { return std::max(byte(24 + row * columns + column), 1U); };
            std::uint64_t total = 0;
            for (std::uint32_t column = 0; column < columns; ++column) total += weight(column);
            std::uint64_t before = 0;
            for (std::uint32_t column = 0; column < columns; ++column) {
                program.push_back(static_cast<std::uint32_t>((before << 31U) / total));
                before += weight(column);
            }
        }
    }

private:
    [[nodiscard]] std::uint32_t byte(std::size_t offset) const {
        return static_cast<std::uint32_t>(genome_[(start_ + offset) % genome_.size()]);
    }

    std::span<const float> genome_;
    std::size_t start_;
};

class Markov : public Controller {
public:
    Markov(std::size_t capacity, const Species& species)
        : capacity_(capacity), inputs_(words_of(species.inputs)), outputs_(words_of(species.outputs)) {}

    [[nodiscard]] std::size_t genes() const override { return 0; }
    [[nodiscard]] std::size_t program_words() const override { return capacity_; }
    [[nodiscard]] int memory_words() const override { return 1; }

    [[nodiscard]] std::vector<float> decode(std::vector<float> genome, const Location& where) const override {
        for (const float gene : genome) {
            if (gene < 0 || gene > 255 || gene != std::floor(gene))
                refuse_at(where, "{} is not a byte, from 0 to 255", gene);
        }
        std::vector<std::uint32_t> program = {0};
        for (std::size_t start = 0; start < genome.size(); ++start) {
            const Gate gate(genome, start);
            if (!gate.exists()) continue;
            ++program.front();
            gate.append_to(program);
            if (program.size() > capacity_) {
                refuse_at(where, "its gates need more than {} words; raise the controller's 'capacity'", capacity_);
            }
        }
        std::vector<float> words(capacity_);
        std::transform(program.begin(), program.end(), words.begin(), std::bit_cast<float, std::uint32_t>);
        return words;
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
    std::size_t capacity_;
    std::vector<Word> inputs_;
    std::vector<Word> outputs_;
};

std::unique_ptr<Controller> make(const Settings& settings, const Species& species, const Location& where) {
    if (words_of(species.inputs).size() + words_of(species.outputs).size() > nodes) {
        refuse_at(where, "controllers.{}: markov has {} nodes for inputs and outputs together", species.name, nodes);
    }
    return std::make_unique<Markov>(static_cast<std::size_t>(settings.integer("capacity")), species);
}

}  // namespace

ControllerKind markov_controller() {
    return {"markov",
            {{"capacity", Option::Kind::integer, 1024, 1, 1'000'000,
              "Words for the decoded gates, each of which takes from 12 to 278."}},
            make};
}

}  // namespace shoal
