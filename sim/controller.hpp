// A controller turns a species' inputs into its outputs, as a genome directs. The experiment chooses it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/options.hpp"
#include "core/range.hpp"

namespace shoal {

constexpr std::size_t max_genes = 1'000'000;

class Controller {
public:
    virtual ~Controller() = default;

    [[nodiscard]] virtual std::size_t genes() const = 0;

    /// One for each gene, or none.
    [[nodiscard]] virtual std::vector<Range> bounds() const { return {}; }

    /// What a species runs on when it is given no genome.
    [[nodiscard]] virtual std::vector<float> default_genome() const { return std::vector<float>(genes()); }

    /// Refuses a genome, from the file `where`, that this controller cannot run.
    virtual void check(std::span<const float> genome, const Location& where) const;

    /// Kernel code for `void name(sh_real* outputs, const sh_real* inputs, SH_STORE float* genes)`.
    [[nodiscard]] virtual std::string source(const std::string& name) const = 0;
};

struct ControllerKind {
    std::string name;
    std::vector<Option> options;
    std::unique_ptr<Controller> (*make)(const Settings& settings, std::size_t inputs, std::size_t outputs);
};

/// The first is the default.
const std::vector<ControllerKind>& controller_kinds();

ControllerKind mlp_controller();

}  // namespace shoal
