#include "core/snapshot.hpp"

#include "core/error.hpp"

namespace shoal {

void Snapshot::put(const std::string& name, const Population& genomes) {
    std::vector<std::uint32_t> sizes;
    std::vector<float> steps;
    std::size_t total = 0;
    for (const Genome& genome : genomes) {
        total += sizes.emplace_back(genome.reals.size() * sizeof(float) + genome.bytes.size());
        steps.push_back(genome.step);
    }
    put(name + ".sizes", sizes);
    put(name + ".steps", steps);
    std::string& genes = arrays[name + ".genes"];
    genes.reserve(total);
    for (const Genome& genome : genomes) {
        genes.append(reinterpret_cast<const char*>(genome.reals.data()), genome.reals.size() * sizeof(float));
        genes.append(reinterpret_cast<const char*>(genome.bytes.data()), genome.bytes.size());
    }
}

void Snapshot::put(const std::string& prefix, Snapshot&& part) {
    for (auto& [name, bytes] : part.arrays) arrays[prefix + name] = std::move(bytes);
}

Population Snapshot::get(const std::string& name, const GenomeForm& form) const {
    const auto sizes = get<std::uint32_t>(name + ".sizes");
    const auto steps = get<float>(name + ".steps", sizes.size());
    std::string_view genes = array(name + ".genes");
    Population genomes;
    for (const std::uint32_t size : sizes) {
        require(size <= genes.size() && (form.is_bytes() || size == form.genes * sizeof(float)), name);
        Genome& genome = genomes.emplace_back(Genome{std::vector<float>(form.genes), {}, steps[genomes.size()]});
        if (form.is_bytes()) {
            genome.bytes.assign(genes.begin(), genes.begin() + size);
        } else {
            std::memcpy(genome.reals.data(), genes.data(), size);
        }
        genes.remove_prefix(size);
    }
    require(genes.empty(), name);
    return genomes;
}

Snapshot Snapshot::take(const std::string& prefix) {
    Snapshot part;
    for (auto at = arrays.lower_bound(prefix); at != arrays.end() && at->first.starts_with(prefix);) {
        part.arrays[at->first.substr(prefix.size())] = std::move(at->second);
        at = arrays.erase(at);
    }
    return part;
}

void Snapshot::require(bool fits, const std::string& name) {
    if (!fits) fail("the saved state does not fit these settings, in its array '{}'", name);
}

const std::string& Snapshot::array(const std::string& name) const {
    const auto found = arrays.find(name);
    require(found != arrays.end(), name);
    return found->second;
}

}  // namespace shoal
