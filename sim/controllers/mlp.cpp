// A multi-layer perceptron with tanh on every layer.

#include <algorithm>

#include "sim/controller.hpp"

namespace shoal {
namespace {

constexpr std::size_t units_at_once = 8;
constexpr std::size_t most_weights_unrolled = 4096;  ///< a GPU holds a layer in registers only if it is unrolled

class Mlp : public Controller {
public:
    explicit Mlp(std::vector<std::size_t> widths) : widths_(std::move(widths)) {}

    [[nodiscard]] std::size_t genes() const override { return genes_before(widths_.size() - 1); }

    [[nodiscard]] bool needs_scaling() const override { return true; }

    void define(const ControllerSite& site) const override {
        std::string layers;
        std::string calls;
        std::string from = "inputs";
        for (std::size_t layer = 0; layer + 1 < widths_.size(); ++layer) {
            const std::string function = fmt::format("{}_layer{}", site.name, layer);
            layers += layer_source(function, widths_[layer], widths_[layer + 1]);
            std::string to = "outputs";
            if (layer + 2 < widths_.size()) {
                to = fmt::format("hidden{}", layer);
                calls += fmt::format("    sh_real {}[{}];\n", to, widths_[layer + 1]);
            }
            calls += fmt::format("    {}({}, {}, genes + {});\n", function, to, from, genes_before(layer));
            from = to;
        }
        std::vector<Blank> blanks = site.blanks;
        blanks.emplace_back("layers", calls);
        site.add_source(layers + fill("sim/controllers/mlp.h", blanks));
    }

private:
    [[nodiscard]] std::size_t genes_before(std::size_t layer) const {
        std::size_t count = 0;
        for (std::size_t n = 0; n < layer; ++n) count += (widths_[n] + 1) * widths_[n + 1];
        return count;
    }

    static std::string layer_source(const std::string& function, std::size_t inputs, std::size_t units) {
        const std::size_t blocks = (units + units_at_once - 1) / units_at_once;
        const bool unrolled = inputs * units <= most_weights_unrolled;
        return fill("sim/controllers/mlp_layer.h",
                    {{"layer", function},
                     {"inputs", inputs},
                     {"units", units},
                     {"block", (units + blocks - 1) / blocks},
                     {"unroll_blocks", unrolled ? blocks : 1},
                     {"unroll_inputs", unrolled ? std::max<std::size_t>(inputs, 1) : 4}});
    }

    std::vector<std::size_t> widths_;  ///< inputs, hidden layers, outputs
};

std::unique_ptr<Controller> make(const Settings& settings, const Species& species, const Location& /*where*/) {
    std::vector<std::size_t> widths = {words_of(species.inputs).size()};
    for (const std::int64_t units : settings.get<Integers>("hidden")) widths.push_back(static_cast<std::size_t>(units));
    widths.push_back(words_of(species.outputs).size());
    return std::make_unique<Mlp>(std::move(widths));
}

}  // namespace

ControllerKind mlp_controller() {
    return {"mlp",
            {{"hidden", Option::Kind::integers, Integers{16}, 1, 512, "Units in each hidden layer; `[]` for none."}},
            make};
}

}  // namespace shoal
