#include <fmt/ranges.h>

#include "cli/commands.hpp"

namespace shoal::cli {
namespace {

void print_fields(std::string_view heading, const Fields& fields) {
    std::vector<std::string> names;
    for (const Field& field : fields) {
        const std::size_t words = words_of({field}).size();
        names.push_back(words > 1 ? fmt::format("{} ({})", field.name, words) : field.name);
    }
    if (!names.empty()) fmt::print("    {}: {}\n", heading, fmt::join(names, ", "));
}

void describe(const std::string& name, const Model& model, bool in_full) {
    fmt::print("{}: {}\n", name, model.description);
    if (in_full) {
        for (const Option& param : model.params) {
            fmt::print("  params.{:<22} {:<10} {} ({})\n", param.key, value_text(param.fallback), param.help,
                       allowed_text(param));
        }
    } else {
        std::vector<std::string> params;
        for (const Option& param : model.params) params.push_back(param.key + "=" + value_text(param.fallback));
        fmt::print("  params: {}\n", fmt::join(params, ", "));
    }
    for (const Species& species : model.species) {
        fmt::print("  species {}\n", species.name);
        print_fields("inputs", species.inputs);
        print_fields("outputs", species.outputs);
    }
    if (!in_full) {
        fmt::print("  metrics: {}\n\n", fmt::join(model.metrics, ", "));
        return;
    }
    for (const std::string& metric : model.metrics)
        fmt::print("  metric {}: {}\n", metric, model.metric_help.at(metric));
}

}  // namespace

int models(const std::string& name) {
    for (const std::string& each : name.empty() ? shipped_models() : std::vector{name}) {
        describe(each, *load_model(each, "", {"models"}), !name.empty());
    }
    return exit_done;
}

}  // namespace shoal::cli
