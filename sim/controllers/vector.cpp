// Each output is a gene, within the range that the model declares: for evolving the numbers of written rules.

#include "sim/controller.hpp"

namespace shoal {
namespace {

class Vector : public Controller {
public:
    explicit Vector(std::vector<Word> outputs) : outputs_(std::move(outputs)) {}

    [[nodiscard]] std::size_t genes() const override { return outputs_.size(); }
    [[nodiscard]] std::vector<Range> bounds() const override { return each(&Word::range); }
    [[nodiscard]] std::vector<std::string> gene_names() const override { return each(&Word::column); }
    [[nodiscard]] std::vector<float> default_genome() const override { return each(&Word::fallback); }

    [[nodiscard]] std::vector<float> decode(std::vector<float> genome, const Location& where) const override {
        genome = Controller::decode(std::move(genome), where);
        for (std::size_t n = 0; n < genome.size(); ++n) {
            const auto [low, high] = outputs_[n].range;
            if (genome[n] >= low && genome[n] <= high) continue;
            refuse_at(where, "{}: {} is out of range; expected a number from {} to {}", outputs_[n].column, genome[n],
                      low, high);
        }
        return genome;
    }

    void define(const ControllerSite& site) const override {
        site.add_source(fill("sim/controllers/vector.h", site.blanks));
    }

private:
    template <class T>
    [[nodiscard]] std::vector<T> each(T Word::*part) const {
        std::vector<T> parts;
        parts.reserve(outputs_.size());
        for (const Word& output : outputs_) parts.push_back(output.*part);
        return parts;
    }

    std::vector<Word> outputs_;
};

std::unique_ptr<Controller> make(const Settings& /*settings*/, const Species& species, const Location& /*where*/) {
    return std::make_unique<Vector>(words_of(species.outputs));
}

}  // namespace

ControllerKind vector_controller() {
    return {"vector", {}, make};
}

}  // namespace shoal
