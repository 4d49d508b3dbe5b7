#include "sim/model.hpp"

#include <mutex>

#include "core/embedded.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace shoal {
namespace {

constexpr std::string_view shipped_folder = "sim/models/";

/// Each is read once.
std::shared_ptr<const Model> shipped_model(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Model>> read;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const Model>& model = read[name];
    const std::string folder = std::string(shipped_folder) + name;
    if (!model)
        model = read_model(
            {name, std::string(embedded(folder + "/model.yaml")), std::string(embedded(folder + "/rules.h"))});
    return model;
}

}  // namespace

std::vector<std::string> shipped_models() {
    std::vector<std::string> names;
    for (const auto& [path, text] : embedded_files()) {
        if (path.starts_with(shipped_folder) && path.ends_with("/model.yaml")) {
            names.push_back(fs::path(path).parent_path().filename().string());
        }
    }
    return names;
}

std::vector<Word> words_of(const Fields& fields) {
    std::vector<Word> words;
    for (const Field& field : fields) {
        for (int n = 0; n < std::max(field.length, 1); ++n) {
            const std::string member = field.length > 0 ? fmt::format("{}[{}]", field.name, n) : field.name;
            const std::string column = field.length > 0 ? fmt::format("{}_{}", field.name, n) : field.name;
            if (field.type == Field::Type::real || field.type == Field::Type::integer) {
                words.push_back({member, column, field.type == Field::Type::integer, field.range, field.fallback});
                continue;
            }
            const std::string stem = field.name == "position" ? "" : column + "_";
            for (const char axis : std::string_view(field.type == Field::Type::vec2 ? "xy" : "xyz")) {
                words.push_back({member + '.' + axis, stem + axis, false, field.range, field.fallback});
            }
        }
    }
    return words;
}

std::vector<const Phase*> Model::phases() const {
    std::vector<const Phase*> all;
    for (const std::vector<Phase>* list : {&setup, &step, &finish}) {
        for (const Phase& phase : *list) all.push_back(&phase);
    }
    return all;
}

Fields Model::world_fields() const {
    Fields fields;
    for (const Option& param : params) {
        fields.push_back({param.key, param.kind == Option::Kind::real ? Field::Type::real : Field::Type::integer});
    }
    fields.push_back({objectives.front().name});
    for (const std::string& metric : metrics) fields.push_back({metric});
    fields.insert(fields.end(), world_state.begin(), world_state.end());
    return fields;
}

std::string type_name(std::string_view name, std::string_view suffix) {
    std::string type;
    for (const std::string_view part : split(name, '_')) {
        if (part.empty()) continue;
        const char first = part.front();
        type += first >= 'a' && first <= 'z' ? static_cast<char>(first - 'a' + 'A') : first;
        type += part.substr(1);
    }
    return type.append(suffix);
}

std::shared_ptr<const Model> load_model(const std::string& name, const fs::path& base, const Location& where) {
    const std::vector<std::string> shipped = shipped_models();
    for (const std::string& candidate : shipped) {
        if (same_ignoring_case(name, candidate)) return shipped_model(candidate);
    }
    fs::path folder = (base / name).lexically_normal();
    if (folder.filename() == "model.yaml") folder = folder.parent_path();
    std::error_code unreadable;
    if (!fs::exists(folder / "model.yaml", unreadable)) {
        refuse_at(where, "model: there is no {}, and {} is not a shipped model; {}", (folder / "model.yaml").string(),
                  quote(name), suggest(name, shipped));
    }
    return read_model({folder.string(), read_file(folder / "model.yaml", yaml::max_file_bytes),
                       read_file(folder / "rules.h", yaml::max_file_bytes)});
}

}  // namespace shoal
