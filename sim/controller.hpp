// A controller turns a species' inputs into its outputs, as a genome directs. The experiment chooses it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/genome.hpp"
#include "sim/assembly/templates.hpp"
#include "sim/model.hpp"

namespace shoal {

/// A genome as a device runs it: 32-bit words, which for most controllers are the genes themselves.
using Brain = std::span<const float>;

/// Where a controller's code goes in a kernel.
struct ControllerSite {
    /// Of the function to define, which takes `SH_THINK_PARAMETERS`. sim/kernel/brain.h has what reads its brain.
    std::string name;
    std::vector<Blank> blanks;  ///< that, as `think`, and the species' own
    /// Adds a template in the rule language that defines the function, for a controller that is written in it.
    std::function<void(std::string_view path, const std::vector<Blank>& blanks)> add_rules;
    /// Adds text in the kernel dialect.
    std::function<void(const std::string& source)> add_source;
    bool is_gpu = false;
};

class Controller {
public:
    virtual ~Controller() = default;

    [[nodiscard]] virtual GenomeForm form() const = 0;

    /// One for each gene, or none.
    [[nodiscard]] virtual std::vector<std::string> gene_names() const { return {}; }

    /// What a species runs on when it is given no genome.
    [[nodiscard]] virtual Genome default_genome() const { return {std::vector<float>(form().genes)}; }

    /// Refuses numbers, from the file `where`, that are not a genome of this form.
    [[nodiscard]] Genome genome_from(std::vector<float> numbers, const Location& where) const;

    /// 0 if brains differ in length.
    [[nodiscard]] virtual std::size_t brain_words() const { return form().genes; }

    /// The brain points into the genome or into `storage`.
    [[nodiscard]] virtual Brain decode(const Genome& genome, std::vector<float>& /*storage*/) const {
        return genome.reals;
    }

    /// What a genome does, in lines that a person can read. None for a controller that cannot say.
    [[nodiscard]] virtual std::vector<std::string> explain(const Genome& /*genome*/) const { return {}; }

    /// That each agent keeps for it, as `sh_memory`, after its other words. They start as zero.
    [[nodiscard]] virtual int memory_words() const { return 0; }

    /// Roughly, the most values that it holds at once for an agent.
    [[nodiscard]] virtual int working_words() const { return 16; }

    /// Whether its outputs go from -1 to 1, to be stretched over the ranges that the model declares.
    [[nodiscard]] virtual bool needs_scaling() const { return false; }

    virtual void define(const ControllerSite& site) const = 0;
};

struct ControllerKind {
    std::string name;
    std::vector<Option> options;
    /// Refuses, at `where`, a species that it cannot serve.
    std::unique_ptr<Controller> (*make)(const Settings& settings, const Species& species, const Location& where);
};

const std::vector<ControllerKind>& controller_kinds();

ControllerKind mlp_controller();
ControllerKind rnn_controller();
ControllerKind vector_controller();
ControllerKind fuzzy_controller();
ControllerKind markov_controller();

}  // namespace shoal
