#include "study/scheduler.hpp"

#include <unistd.h>

#include <algorithm>

#include "core/parallel.hpp"

namespace shoal {

Scheduler::Scheduler(std::span<Run* const> runs, std::span<const ChosenDevice> devices, std::size_t memory_bytes) {
    parallel_for(runs.size(), [&](std::size_t n) {
        if (runs[n]->has_work()) runs[n]->round();
    });
    release_host_threads();
    std::map<std::string, std::size_t> backlog_of;
    for (Run* const run : runs) {
        if (!run->has_work()) continue;
        const auto [found, is_new] = backlog_of.emplace(run->setting().scenario.shape, backlogs_.size());
        (is_new ? backlogs_.emplace_back() : backlogs_[found->second]).add(*run);
    }
    for (const ChosenDevice& chosen : devices) {
        const DeviceInfo& info = chosen.device->info();
        Worker& worker = workers_.emplace_back(Worker{chosen, {info, memory_bytes}, {info.id}});
        worker.crew.budget.stop = &stopping_;
        worker.crew.budget.clock = &clock_;
        for (std::size_t n = 0; n < worker.crew.streams; ++n) streams_.emplace_back(worker);
    }
    const auto start = [&](const std::function<void()>& work) {
        threads_.emplace_back([this, work, threads = host_threads()] {
            set_host_threads(threads);
            guard(work);
        });
    };
    for (Stream& stream : streams_) start([this, &stream] { drive(stream); });
    start([this] { conduct(); });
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
    stream_over_.notify_all();
    ending_.notify_all();
}

void Scheduler::conduct() {
    for (std::unique_lock lock(mutex_); !ended_;) {
        if (const auto over = std::ranges::find(streams_, Stream::State::over, &Stream::state);
            over != streams_.end()) {
            collect(*over, lock);
        } else if (!hand_out(lock)) {
            if (std::ranges::count(streams_, Stream::State::loaded, &Stream::state) == 0) return;
            stream_over_.wait(lock);
        }
    }
}

void Scheduler::drive(Stream& stream) {
    // A CPU's kernels give way to breeding for the other devices. On Linux this is for one thread and those it starts.
    if (!stream.worker.chosen.device->info().is_gpu) std::ignore = nice(5);
    for (std::unique_lock lock(mutex_);;) {
        stream.wakes.wait(lock, [&] { return stream.state == Stream::State::loaded || ended_; });
        if (ended_) return;
        lock.unlock();
        stream.finish();
        lock.lock();
        stream.state = Stream::State::over;
        stream_over_.notify_all();
    }
}

/// Those that have not failed, fastest first. A spare is among them only when no other is left.
std::vector<Scheduler::Worker*> Scheduler::active_workers() {
    std::vector<Worker*> active;
    for (Worker& worker : workers_) {
        if (worker.done.failure.empty() && (!worker.chosen.is_spare || active.empty())) active.push_back(&worker);
    }
    return active;
}

/// Gives one idle stream a batch, if any should have one. It keeps the lock unless it does.
bool Scheduler::hand_out(std::unique_lock<std::mutex>& lock) {
    const auto has_work = [](const Backlog& backlog) { return backlog.waiting() > 0; };
    const auto backlog = std::ranges::find_if(backlogs_, has_work);
    if (backlog == backlogs_.end()) return false;
    std::vector<Worker*> active = active_workers();
    const Worker* const fastest = active.front();
    double speed = 0;
    Demand demand{backlog->in_rounds(), backlog->waiting()};
    for (const Worker* worker : active) {
        speed += worker->chosen.speed;
        demand.under_way += worker->in_hand;
    }
    // The device that will run out first is served first.
    std::ranges::stable_sort(active, {},
                             [](const Worker* one) { return static_cast<double>(one->in_hand) / one->chosen.speed; });
    for (Worker* const worker : active) {
        const auto stream = std::ranges::find_if(
            streams_, [&](const Stream& one) { return &one.worker == worker && one.state == Stream::State::idle; });
        const Claim claim{worker->chosen.speed / speed, worker == fastest, worker->chosen.least_worlds,
                          worker->in_hand};
        if (stream == streams_.end() || !claim.would_help(demand)) continue;
        lock.unlock();
        load(*stream, *backlog, claim, demand);
        const bool is_loaded = stream->failure.empty();
        // With nothing to do meanwhile, this thread spares the time that waking another takes.
        const bool waits_here =
            is_loaded && active.size() == 1 &&
            (worker->crew.streams == 1 || (demand.under_way == 0 && std::ranges::none_of(backlogs_, has_work)));
        if (waits_here) stream->finish();
        lock.lock();
        worker->in_hand += stream->batch.worlds.size();
        stream->state = is_loaded && !waits_here ? Stream::State::loaded : Stream::State::over;
        if (stream->state == Stream::State::loaded) stream->wakes.notify_all();
        return true;
    }
    return false;
}

void Scheduler::load(Stream& stream, Backlog& backlog, const Claim& claim, const Demand& demand) {
    const Worker& worker = stream.worker;
    stream.backlog = &backlog;
    stream.batch.slices.clear();
    stream.batch.worlds.clear();
    const Program* program = nullptr;
    stream.failure = failure_of([&] {
        program = &worker.chosen.programs->of(backlog.scenario());
        if (!stream.evaluator)
            stream.evaluator = std::make_unique<Evaluator>(*worker.chosen.device, worker.crew.budget);
    });
    if (!stream.failure.empty()) return;
    backlog.take(std::min(stream.evaluator->worlds_per_launch(*program, backlog.scenario().steps),
                          worker.crew.batch(program->layout, claim, demand)),
                 stream.batch);
    stream.failure = failure_of([&] { stream.evaluator->load(*program, stream.batch.worlds); });
}

void Scheduler::collect(Stream& stream, std::unique_lock<std::mutex>& lock) {
    Worker& worker = stream.worker;
    worker.in_hand -= stream.batch.worlds.size();
    stream.state = Stream::State::idle;
    if (!stream.failure.empty()) {
        if (worker.done.failure.empty()) worker.done.failure = stream.failure;
        if (active_workers().empty()) fail("{}", stream.failure);
        return stream.backlog->put_back(stream.batch);
    }
    worker.done.agent_steps += stream.batch.agent_steps();
    lock.unlock();
    stream.backlog->tell(stream.batch, stream.scores);
    agent_steps_ += stream.batch.agent_steps();
    lock.lock();
}

bool Scheduler::wait(double seconds) {
    std::unique_lock lock(mutex_);
    return ending_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return ended_; });
}

void Scheduler::stop() {
    guard([] {});
    threads_.clear();
}

std::vector<Contribution> Scheduler::contributions() const {
    const std::scoped_lock lock(mutex_);
    std::vector<Contribution> all;
    for (const Worker& worker : workers_) all.push_back(worker.done);
    return all;
}

std::size_t Scheduler::launches() const {
    std::size_t count = 0;
    for (const Stream& stream : streams_) count += stream.evaluator ? stream.evaluator->launches() : 0;
    return count;
}

std::size_t Scheduler::device_bytes() const {
    std::size_t bytes = 0;
    for (const Stream& stream : streams_) bytes += stream.evaluator ? stream.evaluator->peak_bytes() : 0;
    return bytes;
}

}  // namespace shoal
