// If-then rules over triangular sets. "And" is the minimum, and an output is the weighted mean of the centres of
// the sets that the rules name for it. docs/evolution.md gives the genome.

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "sim/controller.hpp"

namespace shoal {
namespace {

constexpr std::size_t most_inputs = 256;

/// Which of `count` equal parts of [0, 1] a gene lies in.
std::size_t part_of(float gene, std::size_t count) {
    return std::min(static_cast<std::size_t>(gene * static_cast<float>(count)), count - 1);
}

/// A variable, and one of its sets.
struct Clause {
    std::size_t word = 0;
    std::size_t set = 0;
};

struct Rule {
    std::vector<Clause> conditions;
    std::vector<Clause> actions;
    float weight = 0;
};

class Fuzzy : public Controller {
public:
    Fuzzy(const Settings& settings, const Species& species)
        : rules_(settings.count("rules")),
          conditions_(settings.count("conditions")),
          sets_(settings.count("sets")),
          inputs_(words_of(species.inputs)),
          outputs_(words_of(species.outputs)) {}

    [[nodiscard]] GenomeForm form() const override {
        const std::size_t genes = rules_ * genes_in_a_rule();
        return {genes, std::vector(genes, Range{0, 1})};
    }
    [[nodiscard]] std::size_t brain_words() const override { return rules_ * words_in_a_rule(); }
    [[nodiscard]] bool needs_scaling() const override { return true; }

    [[nodiscard]] Brain decode(const Genome& genome, std::vector<float>& storage) const override {
        storage.assign(brain_words(), 0);
        Rule rule;
        for (std::size_t number = 0; number < rules_; ++number) {
            read_rule(genome, number, rule);
            const std::span<float> words = std::span(storage).subspan(number * words_in_a_rule());
            for (const auto [input, set] : rule.conditions) {
                const auto [low, high] = inputs_[input].range;
                if (low == high) continue;
                words[2 * input] = static_cast<float>(sets_ - 1) / (high - low);
                words[2 * input + 1] = -low * words[2 * input] - static_cast<float>(set);
            }
            for (const auto [output, set] : rule.actions) {
                words[2 * (inputs_.size() + output)] = rule.weight * peak({}, set);
                words[2 * (inputs_.size() + output) + 1] = rule.weight;
            }
        }
        return storage;
    }

    [[nodiscard]] std::vector<std::string> explain(const Genome& genome) const override {
        std::vector<std::string> lines;
        Rule rule;
        for (std::size_t number = 0; number < rules_; ++number) {
            read_rule(genome, number, rule);
            if (rule.weight == 0 || rule.actions.empty()) continue;
            const std::string actions = fmt::format("{} (weight {:.3g})", spell(rule.actions, outputs_), rule.weight);
            lines.push_back(rule.conditions.empty()
                                ? "always " + actions
                                : fmt::format("if {} then {}", spell(rule.conditions, inputs_), actions));
        }
        std::ranges::sort(lines);
        lines.insert(lines.end(), {"", "A set is a triangle from one neighbour's peak to the other's. The peaks:"});
        for (const std::vector<Word>* words : {&inputs_, &outputs_}) {
            for (const Word& word : *words) {
                std::vector<std::string> peaks;
                for (std::size_t set = 0; set < sets_; ++set) {
                    peaks.push_back(fmt::format("{} {:.4g}", label(word.range, set), peak(word.range, set)));
                }
                lines.push_back(fmt::format("{}: {}", word.column, fmt::join(peaks, ", ")));
            }
        }
        return lines;
    }

    void define(const ControllerSite& site) const override {
        std::string lows;
        std::string highs;
        for (const Word& input : inputs_) {
            lows += fmt::format("{:.8e}f, ", input.range.low);
            highs += fmt::format("{:.8e}f, ", input.range.high);
        }
        std::vector<Blank> blanks = site.blanks;
        blanks.insert(blanks.end(), {{"rules", rules_}, {"lows", lows}, {"highs", highs}});
        site.add_source(fill("sim/controllers/fuzzy.h", blanks));
    }

private:
    [[nodiscard]] std::size_t genes_in_a_rule() const { return 2 * conditions_ + outputs_.size() + 1; }
    [[nodiscard]] std::size_t words_in_a_rule() const { return 2 * (inputs_.size() + outputs_.size()); }

    /// A set's gene has one more part than there are sets, which leaves the clause out.
    void read_rule(const Genome& genome, std::size_t number, Rule& rule) const {
        const float* gene = &genome.reals[number * genes_in_a_rule()];
        rule.conditions.clear();
        rule.actions.clear();
        for (std::size_t n = 0; n < conditions_; ++n, gene += 2) {
            const Clause clause{part_of(gene[0], inputs_.size()), part_of(gene[1], sets_ + 1)};
            if (clause.set < sets_ && std::ranges::count(rule.conditions, clause.word, &Clause::word) == 0) {
                rule.conditions.push_back(clause);
            }
        }
        std::ranges::sort(rule.conditions, {}, &Clause::word);
        for (std::size_t output = 0; output < outputs_.size(); ++output) {
            if (const std::size_t set = part_of(*gene++, sets_ + 1); set < sets_) rule.actions.push_back({output, set});
        }
        rule.weight = *gene;
    }

    [[nodiscard]] float peak(Range range, std::size_t set) const {
        return range.low + (range.high - range.low) * static_cast<float>(set) / static_cast<float>(sets_ - 1);
    }

    [[nodiscard]] std::string label(Range range, std::size_t set) const {
        const bool is_signed = range.low == -range.high;
        const std::size_t from_middle = 2 * set > sets_ - 1 ? 2 * set - (sets_ - 1) : sets_ - 1 - 2 * set;
        if (from_middle == 0) return is_signed ? "zero" : "medium";
        const std::array<const char*, 3> degrees = {"", "very ", "extremely "};
        const std::array<const char*, 4> sides = {"low", "high", "negative", "positive"};
        return std::string(degrees.at((from_middle - 1) / 2)) +
               sides.at((is_signed ? 2U : 0U) + (2 * set >= sets_ ? 1U : 0U));
    }

    [[nodiscard]] std::string spell(const std::vector<Clause>& clauses, const std::vector<Word>& words) const {
        std::string text;
        for (const auto [word, set] : clauses) {
            text += fmt::format("{}{} is {}", text.empty() ? "" : " and ", words[word].column,
                                label(words[word].range, set));
        }
        return text;
    }

    std::size_t rules_;
    std::size_t conditions_;
    std::size_t sets_;
    std::vector<Word> inputs_;
    std::vector<Word> outputs_;
};

std::unique_ptr<Controller> make_fuzzy(const Settings& settings, const Species& species, const Location& where) {
    if (species.inputs.empty() || words_of(species.inputs).size() > most_inputs) {
        refuse_at(where, "controllers.{}: fuzzy rules need from 1 to {} inputs", species.name, most_inputs);
    }
    return std::make_unique<Fuzzy>(settings, species);
}

}  // namespace

ControllerKind fuzzy_controller() {
    using Kind = Option::Kind;
    return {"fuzzy",
            {{"rules", Kind::integer, 24, 1, 1000, "The most rules."},
             {"conditions", Kind::integer, 2, 1, 16, "The most conditions in a rule."},
             {"sets", Kind::integer, 3, 2, 7, "Triangles over each input's and output's range."}},
            make_fuzzy};
}

}  // namespace shoal
