#include "study/scheduler.hpp"

#include <algorithm>

#include "study/parallel.hpp"

namespace shoal {

Crew::Crew(const Device& device, std::size_t runs, std::size_t memory_bytes)
    : workers(device.info().is_gpu && runs > 1 ? 2 : 1), budget{memory_bytes} {
    if (memory_bytes > 0) budget.memory_bytes = std::max<std::size_t>(memory_bytes / workers, 1);
}

Scheduler::Scheduler(const Runs& runs, Device& device, Programs& programs, std::size_t memory_bytes) {
    std::map<const Program*, std::size_t> group_of;
    for (const auto& run : runs) {
        if (!run->has_work()) continue;
        const Program* const program = &programs.of(run->setting().scenario);
        const auto [found, is_new] = group_of.emplace(program, groups_.size());
        if (is_new) groups_.push_back({program});
        Group& group = groups_[found->second];
        group.waiting.push_back(run.get());
        ++group.live;
        ++live_;
    }
    Crew crew(device, live_, memory_bytes);
    crew.budget.stop = &stopping_;
    for (std::size_t n = 0; n < crew.workers; ++n) evaluators_.emplace_back(device, crew.budget);
    const int threads = std::max(host_threads() / static_cast<int>(crew.workers), 1);
    for (Evaluator& evaluator : evaluators_) {
        workers_.emplace_back([this, &evaluator, threads] {
            set_host_threads(threads);
            work(evaluator);
        });
    }
}

void Scheduler::work(Evaluator& evaluator) {
    try {
        for (Batch batch; take(evaluator, batch); give_back(batch)) {
            const Scores scores = evaluator.evaluate(*batch.group->program, batch.worlds);
            parallel_for(batch.runs.size(), [&](std::size_t n) { batch.runs[n]->tell(scores, batch.firsts[n]); });
        }
    } catch (const Stopped&) {
        return;
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
        stopping_ = true;
        changed_.notify_all();
    }
}

/// Runs wait in turn, so they end together and the device stays full to the last.
bool Scheduler::take(Evaluator& evaluator, Batch& batch) {
    std::unique_lock lock(mutex_);
    auto group = groups_.end();
    changed_.wait(lock, [&] {
        group = std::ranges::find_if(groups_, [](const Group& other) { return !other.waiting.empty(); });
        return group != groups_.end() || live_ == 0 || stopping_;
    });
    if (live_ == 0 || stopping_) return false;

    batch.group = &*group;
    batch.runs.clear();
    batch.firsts.clear();
    batch.worlds.clear();
    // A few launches' worth at most, which is all that an interruption loses.
    const std::size_t enough =
        4 * evaluator.worlds_per_launch(*group->program, group->waiting.front()->setting().scenario.steps);
    const std::size_t share = (group->live + evaluators_.size() - 1) / evaluators_.size();
    while (!group->waiting.empty() && batch.runs.size() < share && batch.worlds.size() < enough) {
        batch.runs.push_back(group->waiting.front());
        group->waiting.pop_front();
        batch.firsts.push_back(batch.worlds.size());
        batch.runs.back()->ask(batch.worlds);
    }
    return true;
}

void Scheduler::give_back(const Batch& batch) {
    double agent_steps = 0;
    const std::scoped_lock lock(mutex_);
    for (std::size_t n = 0; n < batch.runs.size(); ++n) {
        Run* const run = batch.runs[n];
        const std::size_t end = n + 1 < batch.runs.size() ? batch.firsts[n + 1] : batch.worlds.size();
        agent_steps += static_cast<double>(end - batch.firsts[n]) * run->setting().scenario.agent_steps();
        if (run->has_work()) {
            batch.group->waiting.push_back(run);
        } else {
            --batch.group->live;
            --live_;
        }
    }
    agent_steps_ += agent_steps;
    changed_.notify_all();
}

bool Scheduler::wait(double seconds) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return live_ == 0 || stopping_; });
}

void Scheduler::stop() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    workers_.clear();
}

std::size_t Scheduler::launches() const {
    std::size_t count = 0;
    for (const Evaluator& evaluator : evaluators_) count += evaluator.launches();
    return count;
}

std::size_t Scheduler::device_bytes() const {
    std::size_t bytes = 0;
    for (const Evaluator& evaluator : evaluators_) bytes += evaluator.peak_bytes();
    return bytes;
}

}  // namespace shoal
