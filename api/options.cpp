#include "api/inner.hpp"

namespace shoal::api {
namespace {

constexpr int most_threads = 4096;
constexpr double poll_seconds = 0.05;

int threads_of(const Options& options) {
    if (options.threads < 0 || options.threads > most_threads) {
        refuse("threads: {} is out of range; expected 1 to {}, or 0 for all", options.threads, most_threads);
    }
    return options.threads;
}

std::vector<ChosenDevice> open_with(decltype(choose_devices) choose, const Options& options, const Workload& workload) {
    Choice choice = choose({options.device, options.threads, options.device_memory}, workload);
    pass_on(choice.notes, options);
    return std::move(choice.devices);
}

}  // namespace

void print_note(const std::string& note) {
    fmt::print(stderr, "shoal: note: {}\n", note);
}

HostThreads::HostThreads(const Options& options) : ScopedHostThreads(threads_of(options)) {}

std::vector<ChosenDevice> open_devices(const Options& options, const Workload& workload) {
    return open_with(choose_devices, options, workload);
}

ChosenDevice open_one_device(const Options& options, const Workload& workload) {
    return open_with(choose_one_device, options, workload).front();
}

Budget budget_of(const Options& options) {
    Budget budget{options.device_memory};
    budget.poll = [poll = options.poll, metronome = Metronome(poll_seconds)]() mutable {
        if (poll && metronome.ticks()) poll();
    };
    return budget;
}

void pass_on(std::span<const std::string> notes, const Options& options) {
    if (!options.note) return;
    for (const std::string& note : notes) options.note(note);
}

}  // namespace shoal::api
