#include "study/scheduler.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace shoal {
namespace {

/// One is being packed and one uploaded, while one runs and one fills the multiprocessors that it leaves.
constexpr std::size_t gpu_streams = 4;

}  // namespace

Crew::Crew(const Device& device, std::size_t memory_bytes)
    : streams(device.info().is_gpu ? gpu_streams : 1),
      units(static_cast<std::size_t>(device.info().units)),
      budget{memory_bytes} {
    if (memory_bytes > 0) budget.memory_bytes = std::max<std::size_t>(memory_bytes / streams, 1);
}

std::size_t Crew::share(const Layout& layout, std::size_t worlds, std::size_t under_way) const {
    if (streams == 1) return worlds;
    // A slice must be ready before the device runs out, so after a pause they start small and grow.
    const std::size_t full = (worlds - 1) / (2 * streams) + 1;
    return std::max(std::clamp(under_way, full / 8, full), units * static_cast<std::size_t>(layout.worlds_per_block));
}

Scheduler::Scheduler(const Runs& runs, Device& device, Programs& programs, std::size_t memory_bytes)
    : crew_(device, memory_bytes) {
    parallel_for(runs.size(), [&](std::size_t n) {
        if (runs[n]->has_work()) runs[n]->round();
    });
    std::map<const Program*, std::size_t> group_of;
    for (const auto& run : runs) {
        if (!run->has_work()) continue;
        const Program* const program = &programs.of(run->setting().scenario);
        const auto [found, is_new] = group_of.emplace(program, groups_.size());
        if (is_new) groups_.push_back({program});
        enqueue(groups_[found->second], *run);
    }
    crew_.budget.stop = &stopping_;
    crew_.budget.clock = &clock_;
    for (std::size_t n = 0; n < crew_.streams; ++n) streams_.emplace_back(device, crew_.budget);
    for (Stream& stream : streams_) threads_.emplace_back([this, &stream] { guard([&] { drive(stream); }); });
    threads_.emplace_back([this, threads = host_threads()] {
        set_host_threads(threads);
        guard([&] { conduct(); });
    });
}

/// The first thread to end, for whatever reason, ends them all.
void Scheduler::guard(const std::function<void()>& work) {
    std::exception_ptr failure;
    try {
        work();
    } catch (const Stopped&) {
        failure = nullptr;
    } catch (...) {
        failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = failure;
    stopping_ = ended_ = true;
    for (Stream& stream : streams_) stream.wakes.notify_all();
    scored_.notify_all();
    ending_.notify_all();
}

void Scheduler::conduct() {
    using State = Stream::State;
    for (std::unique_lock lock(mutex_); !ended_;) {
        const auto scored = std::ranges::find(streams_, State::scored, &Stream::state);
        const auto idle = std::ranges::find(streams_, State::idle, &Stream::state);
        std::size_t under_way = 0;
        for (const Stream& stream : streams_) under_way += stream.state == State::loaded ? stream.worlds.size() : 0;
        const bool device_is_idle = under_way == 0;
        const auto has_work = [](const Group& group) { return !group.waiting.empty(); };
        const auto group = std::ranges::find_if(groups_, has_work);
        if (scored != streams_.end()) {
            lock.unlock();
            collect(*scored);
            lock.lock();
            scored->state = State::idle;
        } else if (idle != streams_.end() && group != groups_.end()) {
            lock.unlock();
            load(*idle, *group, under_way);
            // With nothing to do meanwhile, this thread spares the time that waking another takes.
            const bool waits_here = streams_.size() == 1 || (device_is_idle && std::ranges::none_of(groups_, has_work));
            if (waits_here) idle->scores = idle->evaluator.finish();
            lock.lock();
            idle->state = waits_here ? State::scored : State::loaded;
            if (!waits_here) idle->wakes.notify_all();
        } else if (device_is_idle) {
            return;
        } else {
            scored_.wait(lock);
        }
    }
}

void Scheduler::drive(Stream& stream) {
    for (std::unique_lock lock(mutex_);;) {
        stream.wakes.wait(lock, [&] { return stream.state == Stream::State::loaded || ended_; });
        if (ended_) return;
        lock.unlock();
        stream.scores = stream.evaluator.finish();
        lock.lock();
        stream.state = Stream::State::scored;
        scored_.notify_all();
    }
}

/// Runs wait in turn, so they end together and the device stays full to the last.
void Scheduler::enqueue(Group& group, Run& run) {
    group.waiting.push_back({&run, 0, run.round().size()});
    group.worlds += group.waiting.back().count;
}

void Scheduler::load(Stream& stream, Group& group, std::size_t under_way) {
    const Program& program = *group.program;
    const std::size_t enough =
        std::min(stream.evaluator.worlds_per_launch(program, group.waiting.front().run->setting().scenario.steps),
                 crew_.share(program.layout, group.worlds, under_way));
    stream.group = &group;
    stream.slices.clear();
    std::size_t rows = 0;
    while (!group.waiting.empty() && rows < enough) {
        Slice& rest = group.waiting.front();
        const std::size_t count = std::min(rest.count, enough - rows);
        stream.slices.push_back({rest.run, rest.first, count, rows});
        rows += count;
        rest.first += count;
        rest.count -= count;
        if (rest.count == 0) group.waiting.pop_front();
    }
    stream.worlds.resize(rows);
    parallel_for(stream.slices.size(), [&](std::size_t n) {
        const Slice& slice = stream.slices[n];
        slice.run->round().lay_out(slice.first, std::span(stream.worlds).subspan(slice.row, slice.count));
    });
    stream.evaluator.load(program, stream.worlds);
}

void Scheduler::collect(Stream& stream) {
    std::vector<std::size_t> completed(stream.slices.size());  // the worlds of the round that each slice ended
    parallel_for(stream.slices.size(), [&](std::size_t n) {
        const auto [run, first, count, row] = stream.slices[n];
        const std::size_t worlds = run->round().size();
        if (!run->tell(first, count, stream.scores, row)) return;
        completed[n] = worlds;
        if (run->has_work()) run->round();
    });
    for (std::size_t n = 0; n < completed.size(); ++n) {
        Run& run = *stream.slices[n].run;
        agent_steps_ += static_cast<double>(stream.slices[n].count) * run.setting().scenario.agent_steps();
        stream.group->worlds -= completed[n];
        if (completed[n] > 0 && run.has_work()) enqueue(*stream.group, run);
    }
}

bool Scheduler::wait(double seconds) {
    std::unique_lock lock(mutex_);
    return ending_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return ended_; });
}

void Scheduler::stop() {
    guard([] {});
    threads_.clear();
}

std::size_t Scheduler::launches() const {
    std::size_t count = 0;
    for (const Stream& stream : streams_) count += stream.evaluator.launches();
    return count;
}

std::size_t Scheduler::device_bytes() const {
    std::size_t bytes = 0;
    for (const Stream& stream : streams_) bytes += stream.evaluator.peak_bytes();
    return bytes;
}

}  // namespace shoal
