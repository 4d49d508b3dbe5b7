#include "study/backlog.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/parallel.hpp"

namespace shoal {

double Batch::agent_steps() const {
    double sum = 0;
    for (const Slice& slice : slices)
        sum += static_cast<double>(slice.count) * slice.run->setting().scenario.agent_steps();
    return sum;
}

void Backlog::add(Run& run) {
    const std::size_t worlds = run.round().size();
    slices_.push_back({&run, 0, worlds});
    waiting_ += worlds;
    in_rounds_ += worlds;
}

void Backlog::take(std::size_t most, Batch& batch) {
    batch.slices.clear();
    std::unordered_set<const Run*> taken;
    std::size_t rows = 0;
    while (!slices_.empty() && rows < most) {
        Batch::Slice& rest = slices_.front();
        // After `put_back` a run may wait in two places, and only one thread at a time may work on it.
        if (!taken.insert(rest.run).second) break;
        const std::size_t count = std::min(rest.count, most - rows);
        batch.slices.push_back({rest.run, rest.first, count, rows});
        rows += count;
        rest.first += count;
        rest.count -= count;
        if (rest.count == 0) slices_.pop_front();
    }
    waiting_ -= rows;
    batch.worlds.resize(rows);
    parallel_for(batch.slices.size(), [&](std::size_t n) {
        const Batch::Slice& slice = batch.slices[n];
        slice.run->round().lay_out(slice.first, std::span(batch.worlds).subspan(slice.row, slice.count));
    });
}

void Backlog::put_back(const Batch& batch) {
    slices_.insert(slices_.begin(), batch.slices.begin(), batch.slices.end());
    waiting_ += batch.worlds.size();
}

void Backlog::tell(const Batch& batch, const Scores& scores) {
    std::vector<std::size_t> completed(batch.slices.size());  // the worlds of the round that each slice ended
    parallel_for(batch.slices.size(), [&](std::size_t n) {
        const auto [run, first, count, row] = batch.slices[n];
        const std::size_t worlds = run->round().size();
        if (!run->tell(first, count, scores, row)) return;
        completed[n] = worlds;
        if (run->has_work()) run->round();
    });
    for (std::size_t n = 0; n < completed.size(); ++n) {
        in_rounds_ -= completed[n];
        if (completed[n] > 0 && batch.slices[n].run->has_work()) add(*batch.slices[n].run);
    }
}

}  // namespace shoal
