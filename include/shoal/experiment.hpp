#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shoal/error.hpp"

namespace shoal::api {

/// Such as "0.1.0".
SHOAL_EXPORT const char* version();

/// An experiment that has been read and validated. It never changes, and copies share it.
class SHOAL_EXPORT Experiment {
public:
    /// Each override is KEY=VALUE, as `--set` takes it.
    static Experiment load(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

    /// From YAML or JSON text, in which paths start from the current folder.
    static Experiment parse(std::string_view text, const std::vector<std::string>& overrides = {});

    [[nodiscard]] const std::vector<std::uint32_t>& seeds() const;

    /// A label for each point of the sweep, such as "params.radius=0.1". With no sweep there is one, which is empty.
    [[nodiscard]] std::vector<std::string> settings() const;

    /// Where `shoal run` would put its results.
    [[nodiscard]] std::filesystem::path default_folder() const;

    struct Inner;
    [[nodiscard]] const Inner& inner() const { return *inner_; }

private:
    explicit Experiment(std::shared_ptr<const Inner> inner) : inner_(std::move(inner)) {}

    std::shared_ptr<const Inner> inner_;
};

}  // namespace shoal::api
