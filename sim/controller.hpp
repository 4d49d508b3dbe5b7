// A controller turns a species' inputs into its outputs, as a genome directs. The experiment chooses it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/assembly/templates.hpp"
#include "sim/model.hpp"

namespace shoal {

constexpr std::size_t max_genes = 1'000'000;

/// Where a controller's code goes in a kernel.
struct ControllerSite {
    /// Of the function to define. Its arguments are the store, the outputs, the inputs, the agent, the world and
    /// the turn (sim/glue/world.h). The controller's program starts at word `genes_at` of the store.
    std::string name;
    std::vector<Blank> blanks;  ///< that, as `think`, and the species' own
    /// Adds a template in the rule language that defines the function, for a controller that is written in it.
    std::function<void(std::string_view path, const std::vector<Blank>& blanks)> add_rules;
    /// Adds text in the kernel dialect.
    std::function<void(const std::string& source)> add_source;
};

class Controller {
public:
    virtual ~Controller() = default;

    /// The length of a genome; 0 if it is bytes, of any length.
    [[nodiscard]] virtual std::size_t genes() const = 0;

    /// One for each gene, or none.
    [[nodiscard]] virtual std::vector<Range> bounds() const { return {}; }
    [[nodiscard]] virtual std::vector<std::string> gene_names() const { return {}; }

    /// What a species runs on when it is given no genome.
    [[nodiscard]] virtual std::vector<float> default_genome() const { return std::vector<float>(genes()); }

    /// The words that a device runs: for most controllers, the genes themselves.
    [[nodiscard]] virtual std::size_t program_words() const { return genes(); }

    /// Refuses a genome, from the file `where`, that this controller cannot run.
    [[nodiscard]] virtual std::vector<float> decode(std::vector<float> genome, const Location& where) const;

    /// That each agent keeps for it, as `sh_memory`. They start as zero.
    [[nodiscard]] virtual int memory_words() const { return 0; }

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
ControllerKind vector_controller();
ControllerKind markov_controller();

}  // namespace shoal
