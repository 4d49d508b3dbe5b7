#include "sim/relay.hpp"

#include <algorithm>

namespace shoal {
namespace {

/// While one part drains and another fills the device, a third is laid out.
constexpr std::size_t gpu_runners = 3;

/// So few are still in the host's caches when they are packed.
constexpr std::size_t most_worlds_in_a_part = 1 << 15;

}  // namespace

Relay::Relay(Device& device, Budget budget)
    : device_(device), budget_(std::move(budget)), runners_(device.info().is_gpu ? gpu_runners : 1) {
    if (budget_.memory_bytes > 0)
        budget_.memory_bytes = std::max<std::size_t>(budget_.memory_bytes / runners_.size(), 1);
}

Scores Relay::evaluate(const Program& program, std::size_t count, const LayOut& lay_out) {
    try {
        return run(program, count, lay_out);
    } catch (...) {
        for (Runner& runner : runners_) runner = {};  // which waits for its launch
        throw;
    }
}

Scores Relay::run(const Program& program, std::size_t count, const LayOut& lay_out) {
    const std::size_t wave =
        static_cast<std::size_t>(device_.info().units) * static_cast<std::size_t>(program.layout.worlds_per_block);
    Scores scores;
    std::size_t given = 0;
    std::size_t started = 0;  // these two count parts
    std::size_t ended = 0;
    for (Patience patience; given < count || ended < started;) {
        if (given < count && started < ended + runners_.size()) {
            // A GPU waits for the first part, so they start small, and double.
            const std::size_t wanted = runners_.size() > 1 ? std::max({given, count / 16, 4 * wave}) : count;
            Runner& runner = runners_[started++ % runners_.size()];
            if (!runner.evaluator) runner.evaluator.emplace(device_, budget_);
            runner.worlds.resize(std::min({wanted, std::max(most_worlds_in_a_part, 16 * wave), count - given}));
            lay_out(std::exchange(given, given + runner.worlds.size()), runner.worlds);
            runner.scores.reset();
            runner.evaluator->load(program, runner.worlds, count);
            patience = {};
        } else {
            patience.pause();
        }
        for (std::size_t part = ended; part < started; ++part) {
            Runner& runner = runners_[part % runners_.size()];
            if (!runner.scores) runner.scores = runner.evaluator->carry_on();
            if (part > ended || !runner.scores) continue;
            scores.append(*runner.scores);
            ++ended;
        }
    }
    return scores;
}

}  // namespace shoal
