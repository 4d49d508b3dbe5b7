#pragma once

#include <map>
#include <memory>
#include <string>

#include "sim/assembly/layout.hpp"
#include "sim/device.hpp"

namespace shoal {

/// The kernel for every scenario of one shape, compiled for one device.
struct Program {
    Program(Device& device, const Scenario& scenario);

    Layout layout;
    std::shared_ptr<const Module> module;
};

/// Compiles each shape once.
class Programs {
public:
    explicit Programs(Device& device) : device_(device) {}

    const Program& of(const Scenario& scenario);
    [[nodiscard]] Device& device() const { return device_; }
    [[nodiscard]] std::size_t size() const { return programs_.size(); }
    [[nodiscard]] double compile_seconds() const { return compile_seconds_; }

private:
    Device& device_;
    std::map<std::string, Program> programs_;
    double compile_seconds_ = 0;
};

}  // namespace shoal
