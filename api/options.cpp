#include "api/inner.hpp"

namespace shoal::api {
namespace {

constexpr int most_threads = 4096;
constexpr double poll_seconds = 0.05;

}  // namespace

void print_note(const std::string& note) {
    fmt::print(stderr, "shoal: note: {}\n", note);
}

HostThreads::HostThreads(const Options& options) {
    if (options.threads < 0 || options.threads > most_threads) {
        refuse("threads: {} is out of range; expected 1 to {}, or 0 for all", options.threads, most_threads);
    }
    if (options.threads > 0) set_host_threads(options.threads);
}

ChosenDevice open_device(const Options& options) {
    ChosenDevice chosen = choose_device(options.device, options.threads);
    pass_on(chosen.notes, options);
    return chosen;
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
