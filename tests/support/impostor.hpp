#pragma once

#include <atomic>
#include <functional>

#include "sim/device.hpp"

namespace shoal::test {

/// A real device that describes itself as another, and misbehaves as it is told.
class Impostor : public Device {
public:
    explicit Impostor(Device& real) : described(real.info()), claimed(real.limits()), real_(real) {}

    DeviceInfo described;
    DeviceLimits claimed;
    std::atomic<int> good_launches = INT_MAX;  ///< after which every one fails
    std::string compile_error;
    int max_threads = INT_MAX;  ///< that its kernels turn out to allow
    bool is_full = false;       ///< whatever it is given, so that its kernels cull as they do for many worlds
    std::function<void(const Launch&)> on_launch = [](const Launch&) {};

    [[nodiscard]] const DeviceInfo& info() const override { return described; }
    [[nodiscard]] DeviceLimits limits() const override { return claimed; }

    std::shared_ptr<const Module> compile(const std::string& source, int most_registers) override {
        if (!compile_error.empty()) throw std::runtime_error(compile_error);
        const auto module = std::const_pointer_cast<Module>(real_.compile(source, most_registers));
        module->max_threads = std::min(module->max_threads, max_threads);
        return module;
    }

    std::unique_ptr<Queue> open_queue() override { return std::make_unique<OwnQueue>(*this); }

private:
    struct OwnQueue : Queue {
        explicit OwnQueue(Impostor& of) : owner(of), real(of.real_.open_queue()) {}
        void allocate(Buffer buffer, std::size_t bytes) override { real->allocate(buffer, bytes); }
        std::span<float> staging() override { return real->staging(); }
        void upload(Buffer buffer, std::span<const std::byte> bytes) override { real->upload(buffer, bytes); }
        void download(Buffer buffer, std::span<std::byte> bytes) override { real->download(buffer, bytes); }
        void launch(const Module& module, const Launch& launch) override {
            if (owner.good_launches-- <= 0) throw std::runtime_error("the launch failed");
            owner.on_launch(launch);
            Launch own = launch;
            if (owner.is_full) own.fullness = Launch::full;
            real->launch(module, own);
        }
        [[nodiscard]] bool runs_apart() const override { return real->runs_apart(); }
        std::optional<double> launch_seconds() override { return real->launch_seconds(); }

        Impostor& owner;
        std::unique_ptr<Queue> real;
    };

    Device& real_;
};

}  // namespace shoal::test
