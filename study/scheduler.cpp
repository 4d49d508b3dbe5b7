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
    conductor_ = std::jthread([this, threads = host_threads()] {
        set_host_threads(threads);
        std::exception_ptr failure;
        try {
            conduct();
        } catch (const Stopped&) {
            failure = nullptr;
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        failure_ = failure;
        stopping_ = ended_ = true;
        ending_.notify_all();
    });
}

void Scheduler::Stream::start(bool may_wait) {
    scores.reset();
    if (!failure.empty() || evaluator->runs_apart()) return;
    on_thread = std::async(may_wait ? std::launch::deferred : std::launch::async, [=, this, threads = host_threads()] {
        set_host_threads(threads);
        // A CPU's kernels give way to breeding for the other devices. On Linux this is for one thread and those it
        // starts.
        if (!may_wait && !worker.chosen.device->info().is_gpu) std::ignore = nice(5);
        return evaluator->finish();
    });
}

bool Scheduler::Stream::is_over() {
    if (backlog == nullptr) return false;
    if (failure.empty()) {
        failure = failure_of([&] {
            if (evaluator->runs_apart()) {
                scores = evaluator->carry_on();
            } else if (on_thread.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
                scores = on_thread.get();
            }
        });
    }
    return scores || !failure.empty();
}

/// It asks the devices itself. A thread that waited for each would have to be woken, and then to find a free core.
void Scheduler::conduct() {
    for (Patience patience; !stopping_;) {
        bool has_acted = hand_out();
        for (Stream& stream : streams_) {
            if (!stream.is_over()) continue;
            collect(stream);
            has_acted = true;
        }
        if (has_acted) {
            patience = {};
        } else if (std::ranges::all_of(streams_, [](const Stream& one) { return one.backlog == nullptr; })) {
            return;
        } else {
            patience.pause();
        }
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

/// Gives one idle stream a batch, if any should have one.
bool Scheduler::hand_out() {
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
            streams_, [&](const Stream& one) { return &one.worker == worker && one.backlog == nullptr; });
        const Claim claim{worker->chosen.speed / speed, worker == fastest, worker->chosen.least_worlds,
                          worker->in_hand};
        if (stream == streams_.end() || !claim.would_help(demand)) continue;
        load(*stream, *backlog, claim, demand);
        stream->start(active.size() == 1 && worker->crew.streams == 1);
        worker->in_hand += stream->batch.worlds.size();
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
    const auto among = static_cast<std::size_t>(claim.share * static_cast<double>(demand.in_rounds));
    stream.failure = failure_of([&] { stream.evaluator->load(*program, stream.batch.worlds, among); });
}

void Scheduler::collect(Stream& stream) {
    Worker& worker = stream.worker;
    Backlog& backlog = *std::exchange(stream.backlog, nullptr);
    worker.in_hand -= stream.batch.worlds.size();
    std::unique_lock lock(mutex_);
    if (!stream.scores) {
        if (worker.done.failure.empty()) worker.done.failure = stream.failure;
        if (active_workers().empty()) fail("{}", stream.failure);
        return backlog.put_back(stream.batch);
    }
    worker.done.agent_steps += stream.batch.agent_steps();
    lock.unlock();
    backlog.tell(stream.batch, *stream.scores);
    agent_steps_ += stream.batch.agent_steps();
}

bool Scheduler::wait(double seconds) {
    std::unique_lock lock(mutex_);
    return ending_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return ended_; });
}

void Scheduler::stop() {
    stopping_ = true;
    conductor_ = {};
    for (Stream& stream : streams_) stream.on_thread = {};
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
