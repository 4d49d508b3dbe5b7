#include "study/genome_set.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "sim/genome_file.hpp"

namespace shoal {
namespace {

constexpr std::size_t hash_digits = 12;
constexpr std::size_t most_bytes = std::size_t{256} << 20;

/// Needs no quotes in YAML, CSV or a shell.
std::string plain_name(const fs::path& path) {
    std::string name = path.filename().string();
    std::ranges::replace_if(
        name,
        [](char c) {
            return c != '.' && c != '-' && !is_identifier(std::string{'a', c});
        },
        '_');
    return name;
}

std::vector<fs::path> champions_in(const fs::path& folder, const std::string& species, const Location& where) {
    std::vector<fs::path> files;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        if (entry.path().filename().string().ends_with("-" + species + ".json")) files.push_back(entry.path());
    }
    if (files.empty()) refuse_at(where, "{} has no file whose name ends in -{}.json", folder.string(), species);
    return files;
}

}  // namespace

GenomeSet::GenomeSet(const fs::path& path, const std::string& species, const Location& where) {
    std::error_code absent;
    if (!fs::exists(path, absent)) refuse_at(where, "there is no {}", path.string());
    is_folder_ = fs::is_directory(path);
    name_ = is_folder_ ? "champions" : plain_name(path);
    std::size_t total = 0;
    for (const fs::path& file : is_folder_
                                    ? champions_in(fs::is_directory(path / name_) ? path / name_ : path, species, where)
                                    : std::vector{path}) {
        const auto [entry, is_new] =
            files_.emplace(plain_name(file), File{file.string(), read_file(file, max_genome_file_bytes)});
        if (!is_new) refuse_at(where, "{} and {} have names too alike", file.string(), entry->second.source);
        total += entry->second.bytes.size();
        if (total > most_bytes) refuse_at(where, "{} has more than {} bytes of them", path.string(), most_bytes);
    }
    for (const auto& [name, file] : files_) {
        if (!lower(name).ends_with(".jsonl")) {
            genomes_.emplace_back(Location{file.source}, parse_genome(file.bytes, file.source));
            continue;
        }
        const std::string text = clean_text(file.bytes, file.source);
        Location line{file.source};
        for (const std::string_view genome : split(text, '\n')) {
            ++line.line;
            if (!trim(genome).empty())
                genomes_.emplace_back(line, parse_genome(genome, fmt::format("{}:{}", line.source, line.line)));
        }
        if (genomes_.empty()) refuse_at({file.source}, "there are no genes in it");
    }
    Hasher hasher;
    for (const auto& [source, genes] : genomes_) {
        hasher.add(fmt::format("{}:", genes.size()));
        hasher.add({reinterpret_cast<const char*>(genes.data()), genes.size() * sizeof(float)});
    }
    hash_ = hasher.hex().substr(0, hash_digits);
}

std::string GenomeSet::place() const {
    return fmt::format("genomes/{}/{}", hash_, name_);
}

void GenomeSet::copy_into(const fs::path& results_folder) const {
    const fs::path copy = results_folder / place();
    const fs::path folder = is_folder_ ? copy : copy.parent_path();
    fs::create_directories(folder);
    // The same genes may come under other names, and must not then be there twice.
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (is_folder_ && !files_.contains(entry.path().filename().string())) fs::remove(entry.path());
    }
    for (const auto& [name, file] : files_) update_file(folder / name, file.bytes);
}

Population GenomeSet::genomes_for(const Controller& controller) const {
    Population population;
    for (const auto& [source, genes] : genomes_) population.push_back(controller.genome_from(genes, source));
    return population;
}

}  // namespace shoal
