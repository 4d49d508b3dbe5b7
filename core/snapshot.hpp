// State that outlives a process: named arrays of plain numbers, in the host's little-endian bytes.
#pragma once

#include <bit>
#include <cstring>
#include <map>
#include <string>

#include "core/genome.hpp"

namespace shoal {

static_assert(std::endian::native == std::endian::little);

struct Snapshot {
    std::map<std::string, std::string> arrays;

    template <class T>
    void put(const std::string& name, const std::vector<T>& values) {
        arrays[name].assign(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    }
    void put(const std::string& name, const Population& genomes);
    void put(const std::string& prefix, Snapshot&& part);

    /// These fail unless the array is there and fits.
    template <class T>
    [[nodiscard]] std::vector<T> get(const std::string& name) const {
        const std::string& bytes = array(name);
        require(bytes.size() % sizeof(T) == 0, name);
        std::vector<T> values(bytes.size() / sizeof(T));
        if (!values.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
        return values;
    }
    template <class T>
    [[nodiscard]] std::vector<T> get(const std::string& name, std::size_t count) const {
        require(array(name).size() == count * sizeof(T), name);
        return get<T>(name);
    }
    [[nodiscard]] Population get(const std::string& name, const GenomeForm& form) const;

    /// Moves out the arrays whose names start with `prefix`, less that prefix.
    Snapshot take(const std::string& prefix);

    static void require(bool fits, const std::string& name);

private:
    [[nodiscard]] const std::string& array(const std::string& name) const;
};

}  // namespace shoal
