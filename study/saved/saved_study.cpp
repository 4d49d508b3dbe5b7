#include "study/saved/saved_study.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "study/assignments.hpp"

namespace shoal {
namespace {

bool is_inside(const fs::path& path, const fs::path& folder) {
    std::error_code unresolved;
    const fs::path relative = fs::relative(path, folder, unresolved);
    return !relative.empty() && *relative.begin() != "..";
}

/// Of a file, or of all that a folder holds.
void refuse_links_out(const fs::path& path, const fs::path& folder) {
    std::vector<fs::path> paths = {path};
    std::error_code no_folder;
    if (is_inside(path, folder)) paths.insert(paths.end(), fs::recursive_directory_iterator(path, no_folder), {});
    for (const fs::path& each : paths) {
        if (!is_inside(each, folder)) refuse_at({each.string()}, "this links to a place outside the results folder");
    }
}

/// It looks at the text alone, so that no file outside is even read.
void refuse_outside_paths(const fs::path& file, const fs::path& folder) {
    for (const char* part : {"experiment.yaml", "model", "genomes"}) refuse_links_out(folder / part, folder);
    const ExperimentText text(read_file(file, yaml::max_file_bytes), file.string(), {});
    const auto check = [&](const std::string& key, const yaml::Node& value) {
        const bool is_model = key == "model";
        if ((!is_model && !key.ends_with(".genome")) || value.text == "off" || value.text.empty()) return;
        if (is_inside(folder / value.text, folder / (is_model ? "model" : "genomes"))) return;
        refuse_at(value.where, "{}: {} is not the results folder's own copy, and a folder may name no other", key,
                  quote(value.text));
    };
    for (const auto& [key, given] : text.base) check(key, *given.value);
    for (const Assignment& axis : text.axes) {
        for (const yaml::NodePtr& item : axis.value->items) check(lower(axis.key), *item);
    }
    for (std::size_t index = 0; text.has_named_cases() && index < text.case_count(); ++index) {
        for (const auto& [key, given] : text.case_at(index).changes) check(key, *given.value);
    }
}

/// `sets` may name another copy of the model.
SavedStudy open_with(const fs::path& folder, const std::vector<std::string>& sets) {
    const fs::path file = folder / "experiment.yaml";
    Manifest manifest = read_manifest(folder);
    refuse_outside_paths(file, folder);
    SavedStudy study{folder, std::move(manifest), load_experiment(file, sets)};
    if (study.experiment.model->hash != study.manifest.model_hash) {
        refuse_at({(folder / "model").string()}, "model.yaml or rules.h has changed since the results were computed");
    }
    std::vector<std::string> ids;
    for (const Setting& setting : study.experiment.settings) {
        for (const std::uint32_t seed : study.experiment.seeds) ids.push_back(run_id(setting, seed));
    }
    if (!can_evolve(study.experiment) ||
        !std::ranges::equal(ids, study.manifest.runs, {}, {}, &Manifest::RunEntry::id)) {
        refuse_at({file.string()},
                  "its runs are not those in manifest.json; one of the two, or a file in genomes/, has changed");
    }
    return study;
}

}  // namespace

SavedStudy open_study(const fs::path& folder) {
    return open_with(folder, {});
}

SavedStudy open_trusted_study(const fs::path& folder, const Trust& trust) {
    SavedStudy study = open_study(folder);
    if (study.manifest.numerics != numerics_version) {
        refuse_at({(folder / manifest_name).string()},
                  "these results have numerics version {}, and this release has {}; use the release that made them",
                  study.manifest.numerics, numerics_version);
    }
    if (trust.is_given) return study;
    const std::string& hash = study.manifest.model_hash;
    for (const std::string& name : shipped_models()) {
        if (load_model(name, {}, {})->hash == hash) return open_with(folder, {"model=" + name});
    }
    if (trust.own_experiment.empty()) {
        refuse_at({(folder / "model").string()},
                  "this is not a shipped model, and going on would compile and run it. Name your own experiment with "
                  "--experiment, or read rules.h and give --trust");
    }
    const std::shared_ptr<const Model> own = load_experiment(trust.own_experiment).model;
    if (own->hash != hash) {
        refuse("--experiment: the model of {} differs from {}; to run the folder's, give --trust",
               trust.own_experiment.string(), (folder / "model").string());
    }
    return open_with(folder, {"model=" + yaml::quoted(fs::absolute(own->files.folder).string())});
}

Runs restore_runs(const SavedStudy& study, std::vector<std::string>& notes) {
    Checkpoints checkpoints(study.folder / "checkpoint");
    Runs runs;
    if (!checkpoints.exist()) return runs;
    try {
        Records records = checkpoints.read(notes);
        for (const Setting& setting : study.experiment.settings) {
            for (const std::uint32_t seed : study.experiment.seeds) {
                runs.push_back(std::make_unique<Run>(setting, seed, std::move(records[run_id(setting, seed)])));
            }
        }
    } catch (const std::runtime_error& error) {
        refuse("{}", error.what());
    }
    return runs;
}

}  // namespace shoal
