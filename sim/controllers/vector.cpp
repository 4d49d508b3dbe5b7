// Each output is a gene, within the range that the model declares: for evolving the numbers of written rules.

#include "sim/controller.hpp"

namespace shoal {
namespace {

class Vector : public Controller {
public:
    explicit Vector(std::vector<Word> outputs) : outputs_(std::move(outputs)) {}

    [[nodiscard]] GenomeForm form() const override { return {outputs_.size(), each(&Word::range)}; }
    [[nodiscard]] std::vector<std::string> gene_names() const override { return each(&Word::column); }
    [[nodiscard]] Genome default_genome() const override { return {each(&Word::fallback)}; }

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

std::unique_ptr<Controller> make_vector(const Settings& /*settings*/, const Species& species,
                                        const Location& /*where*/) {
    return std::make_unique<Vector>(words_of(species.outputs));
}

}  // namespace

ControllerKind vector_controller() {
    return {"vector", {}, make_vector};
}

}  // namespace shoal
