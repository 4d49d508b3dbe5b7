// Saved genomes that an experiment names: founders to start from, or a frozen species' own.
#pragma once

#include <map>

#include "core/files.hpp"
#include "sim/controller.hpp"

namespace shoal {

class GenomeSet {
public:
    /// A genome file, a file of JSON lines, or a folder whose champions of this species are taken.
    GenomeSet(const fs::path& path, const std::string& species, const Location& where);

    /// Of the genes alone.
    [[nodiscard]] const std::string& hash() const { return hash_; }

    /// Where a results folder keeps its copy. Read from there, a set has the same hash and the same place.
    [[nodiscard]] std::string place() const;
    void copy_into(const fs::path& results_folder) const;

    /// Refuses any that the controller cannot run.
    [[nodiscard]] Population genomes_for(const Controller& controller) const;

private:
    struct File {
        std::string source;
        std::string bytes;
    };

    std::string name_;
    bool is_folder_;
    std::map<std::string, File> files_;  ///< by the copy's name
    std::vector<std::pair<Location, std::vector<float>>> genomes_;
    std::string hash_;
};

}  // namespace shoal
