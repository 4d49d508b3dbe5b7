// Networks with tanh on every layer: a multi-layer perceptron, and one whose hidden layers also see their own last
// values (Elman 1990).

#include "sim/controller.hpp"

namespace shoal {
namespace {

constexpr std::size_t units_at_once = 8;
constexpr std::size_t most_weights_unrolled = 4096;  ///< a GPU holds a layer in registers only if it is unrolled
constexpr std::size_t units_fed_at_once = 4;         ///< as many as one wide load has weights for
constexpr std::size_t most_units_in_registers = 128;
constexpr std::size_t least_weights_fused = 512;  ///< fewer are quicker unrolled
constexpr int most_remembered = 256;

struct Layer {
    std::size_t inputs = 0;
    std::size_t units = 0;
    bool is_recurrent = false;

    [[nodiscard]] std::size_t remembered() const { return is_recurrent ? units : 0; }
    [[nodiscard]] std::size_t weights() const { return (inputs + remembered()) * units; }
    [[nodiscard]] std::size_t genes() const { return weights() + units; }
};

class Network : public Controller {
public:
    Network(const Settings& settings, const Species& species, bool is_recurrent) {
        std::size_t inputs = words_of(species.inputs).size();
        for (const std::int64_t units : settings.get<Integers>("hidden")) {
            inputs = layers_.emplace_back(Layer{inputs, static_cast<std::size_t>(units), is_recurrent}).units;
        }
        layers_.push_back({inputs, words_of(species.outputs).size()});
    }

    [[nodiscard]] GenomeForm form() const override {
        GenomeForm form;
        for (const Layer& layer : layers_) form.genes += layer.genes();
        return form;
    }

    [[nodiscard]] int memory_words() const override {
        std::size_t words = 0;
        for (const Layer& layer : layers_) words += layer.remembered();
        return static_cast<int>(words);
    }

    [[nodiscard]] int working_words() const override {
        std::size_t most = 0;
        for (const Layer& layer : layers_) most = std::max(most, layer.inputs + layer.units);
        return static_cast<int>(most);
    }

    [[nodiscard]] bool needs_scaling() const override { return true; }

    void define(const ControllerSite& site) const override {
        std::string calls;
        std::string from = "inputs";
        std::size_t first_gene = 0;
        std::size_t first_memory = 0;
        for (std::size_t n = 0; n < layers_.size(); ++n) {
            const Layer& layer = layers_[n];
            const std::string function = fmt::format("{}_layer{}", site.name, n);
            const std::size_t blocks = (layer.units + units_at_once - 1) / units_at_once;
            const bool fuses = site.is_gpu && fuses_with_next(n);
            const bool unrolled = fuses || layer.weights() <= most_weights_unrolled;
            const std::size_t next_gene = first_gene + layer.genes();
            std::vector<Blank> blanks = site.blanks;
            blanks.insert(blanks.end(), {{"layer", function},
                                         {"inputs", layer.inputs},
                                         {"units", layer.units},
                                         {"remembered", layer.remembered()},
                                         {"first_gene", first_gene},
                                         {"first_memory", first_memory},
                                         {"next_gene", next_gene},
                                         {"next_units", fuses ? layers_[n + 1].units : 0},
                                         {"block", fuses ? units_fed_at_once : (layer.units + blocks - 1) / blocks},
                                         {"unroll_blocks", unrolled ? blocks : 1},
                                         {"unroll_inputs", unrolled ? layer.inputs + layer.remembered() + 1 : 4}});
            first_gene = fuses ? next_gene + layers_[++n].genes() : next_gene;
            site.add_source(fill("sim/controllers/network_layer.h", blanks));
            std::string to = "outputs";
            if (n + 1 < layers_.size()) {
                to = fmt::format("hidden{}", n);
                calls += fmt::format("    sh_real {}[{}];\n", to, layers_[n].units);
            }
            calls += fmt::format("    {}(team, {}, {}, me, world, turn);\n", function, to, from);
            from = to;
            first_memory += layer.remembered();
        }
        std::vector<Blank> blanks = site.blanks;
        blanks.emplace_back("layers", calls);
        site.add_source(fill("sim/controllers/network.h", blanks));
    }

private:
    [[nodiscard]] bool fuses_with_next(std::size_t n) const {
        return n + 1 < layers_.size() && !layers_[n].is_recurrent &&
               layers_[n].inputs + layers_[n + 1].units <= most_units_in_registers &&
               layers_[n].weights() + layers_[n + 1].weights() >= least_weights_fused;
    }

    std::vector<Layer> layers_;
};

std::unique_ptr<Controller> make_mlp(const Settings& settings, const Species& species, const Location& /*where*/) {
    return std::make_unique<Network>(settings, species, false);
}

std::unique_ptr<Controller> make_rnn(const Settings& settings, const Species& species, const Location& where) {
    auto network = std::make_unique<Network>(settings, species, true);
    if (network->memory_words() < 1 || network->memory_words() > most_remembered) {
        refuse_at(where, "controllers.{}.hidden: an rnn remembers its hidden units, and needs from 1 to {} in all",
                  species.name, most_remembered);
    }
    return network;
}

Option hidden_option() {
    return {"hidden", Option::Kind::integers, Integers{16}, 1, 512, "Units in each hidden layer; `[]` for none."};
}

}  // namespace

ControllerKind mlp_controller() {
    return {"mlp", {hidden_option()}, make_mlp};
}

ControllerKind rnn_controller() {
    return {"rnn", {hidden_option()}, make_rnn};
}

}  // namespace shoal
