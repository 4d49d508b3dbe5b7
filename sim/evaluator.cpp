#include "sim/evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "sim/compiler/lower.hpp"

namespace shoal {
namespace {

/// Below this the kernel's 32-bit offsets into a buffer are safe.
constexpr std::size_t most_memory = std::size_t{2} << 30;

constexpr std::size_t small_buffer = std::size_t{1} << 20;

/// A GPU's multiprocessor needs this many blocks to keep busy; a CPU's thread, to finish with the others.
constexpr std::size_t blocks_to_fill_a_unit = 16;

std::size_t bytes_of(int words) {
    return static_cast<std::size_t>(words) * sizeof(float);
}

std::size_t at(Buffer buffer) {
    return static_cast<std::size_t>(buffer);
}

[[noreturn]] void refuse_fault(const World& world, std::uint32_t fault) {
    const Model& model = *world.scenario->model;
    const auto [line, what] = compiler::describe_fault(fault);
    const std::vector<std::string_view> lines = split(model.files.rules, '\n');
    refuse_at({model.rules_path, line}, "{}, in an episode of seed {}:\n    {:.200}", what, world.episode.seed,
              trim(lines[std::clamp<std::size_t>(static_cast<std::size_t>(line), 1, lines.size()) - 1]));
}

int most_steps(std::span<const World> worlds) {
    int steps = 0;
    for (const World& world : worlds) steps = std::max(steps, world.scenario->steps);
    return steps;
}

}  // namespace

Evaluator::Evaluator(Device& device, Budget budget)
    : info_(device.info()), budget_(std::move(budget)), queue_(device.open_queue()) {
    if (budget_.memory_bytes == 0) budget_.memory_bytes = info_.memory_bytes / 8;
    budget_.memory_bytes = std::min({budget_.memory_bytes, info_.max_buffer_bytes, most_memory});
}

/// Until a launch has been timed, a guess on the slow side: one unit of an old device, visiting many pairs.
double& Evaluator::step_seconds(const Program& program) {
    double agents = 0;
    double genes = 0;
    for (const SpeciesLayout& species : program.layout.species) {
        agents += species.count;
        genes += species.brain_words;
    }
    const double guess = program.layout.worlds_per_block * agents * (std::min(agents, 2048.0) + genes + 50) * 5e-10;
    return step_seconds_.try_emplace(program.module.get(), guess).first->second;
}

double Evaluator::waves(const Layout& layout, std::size_t worlds) const {
    return std::ceil(static_cast<double>(worlds) / (layout.worlds_per_block * info_.units));
}

/// By the warps that each unit has to run. With few, nothing hides a thread's waits; and until there are several times
/// what it holds at once, the slowest world sets the time. The two slopes are fitted to an H200.
int Evaluator::fullness() const {
    const Layout& layout = program_->layout;
    if (!layout.is_gpu) return Launch::full;
    const double warps =
        waves(layout, std::max(among_, part_.size())) * layout.worlds_per_block * layout.team / layout.warp;
    return static_cast<int>(Launch::full * std::min({warps / 14, 0.55 + warps / 200, 1.0}));
}

std::size_t Evaluator::worlds_per_launch(const Program& program, int steps) {
    // An episode too long for a full device is paused, rather than run on an empty one.
    const double step = step_seconds(program);
    const double fill = std::clamp<double>(budget_.launch_seconds / step, 1, blocks_to_fill_a_unit);
    const auto waves = static_cast<std::size_t>(std::max(budget_.launch_seconds / (step * steps), fill));
    const auto wave = static_cast<std::size_t>(program.layout.worlds_per_block) * static_cast<std::size_t>(info_.units);
    return waves * wave;
}

void Evaluator::reserve(Sizes sizes) {
    // Allocating makes a GPU finish all its work first, so buffers have room to spare where they may.
    Sizes roomy = sizes;
    for (std::size_t n = 0; n < buffer_count; ++n) {
        if (sizes.at(n) <= allocated_.at(n)) continue;
        roomy.at(n) = std::max((allocated_.at(n) > 0 ? 2 : 1) * sizes.at(n), std::min(4 * sizes.at(n), small_buffer));
    }
    if (std::accumulate(roomy.begin(), roomy.end(), std::size_t{0}) <= budget_.memory_bytes) sizes = roomy;
    std::size_t if_grown = 0;
    for (std::size_t n = 0; n < buffer_count; ++n) if_grown += std::max(sizes.at(n), allocated_.at(n));
    const auto resize = [&](std::size_t n) {
        allocated_.at(n) = 0;  // stays so if the allocation fails
        queue_->allocate(static_cast<Buffer>(n), sizes.at(n));
        allocated_.at(n) = sizes.at(n);
    };
    for (std::size_t n = 0; n < buffer_count; ++n) {
        if (if_grown > budget_.memory_bytes && sizes.at(n) < allocated_.at(n)) resize(n);
    }
    for (std::size_t n = 0; n < buffer_count; ++n) {
        if (sizes.at(n) > allocated_.at(n)) resize(n);
    }
    peak_bytes_ = std::max(peak_bytes_, std::accumulate(allocated_.begin(), allocated_.end(), std::size_t{0}));
}

/// Takes the next part of the worlds, and lays it out on the host.
void Evaluator::pack(bool must_pause) {
    part_ = {};
    latest_ = {};
    if (rest_.empty()) return;
    const Stopwatch planning;
    const Layout& layout = program_->layout;
    // Even parts, so that the last is not a sliver on an empty device.
    const std::size_t parts = (rest_.size() - 1) / worlds_per_launch(*program_, most_steps(rest_)) + 1;
    part_ = rest_.first((rest_.size() - 1) / parts + 1);
    pauses_ = must_pause ||
              step_seconds(*program_) * waves(layout, part_.size()) * most_steps(part_) > 2 * budget_.launch_seconds;
    const bool needs_stores = pauses_ || !layout.store_is_on_chip;
    Sizes sizes = {bytes_of(layout.job_words), 0, bytes_of(needs_stores ? layout.store_words : 1),
                   bytes_of(layout.result_words)};
    const std::size_t bytes_each = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
    part_ = part_.first(cargo_.plan(layout, part_, bytes_each, budget_.memory_bytes));
    rest_ = rest_.subspan(part_.size());
    for (std::size_t& size : sizes) size *= part_.size();
    sizes[at(Buffer::data)] = cargo_.data_words() * sizeof(float);
    spent_.breeding += planning.seconds();
    reserve(sizes);
    const Stopwatch writing;
    cargo_.write(queue_->staging());
    spent_.breeding += writing.seconds();
}

void Evaluator::upload() {
    const Stopwatch stopwatch;
    queue_->upload(Buffer::jobs, std::as_bytes(cargo_.jobs()));
    queue_->upload(Buffer::data, std::as_bytes(queue_->staging().first(cargo_.data_words())));
    spent_.upload += stopwatch.seconds();
}

void Evaluator::download() {
    const Stopwatch stopwatch;
    const auto words = static_cast<std::size_t>(program_->layout.result_words);
    std::vector<float> results(part_.size() * words);
    queue_->download(Buffer::results, std::as_writable_bytes(std::span(results)));
    scores_.columns = static_cast<std::size_t>(program_->layout.score_words);
    for (std::size_t n = 0; n < part_.size(); ++n) {
        const float* const first = &results[n * words];
        const float* const fault = first + scores_.columns;
        if (exact::sh_bits(*fault) != 0) refuse_fault(part_[n], exact::sh_bits(*fault));
        scores_.values.insert(scores_.values.end(), first, fault);
        scores_.own.insert(scores_.own.end(), fault + 1, first + words);
    }
    spent_.download += stopwatch.seconds();
}

/// Goes on from where the last launch stopped.
void Evaluator::start(int last_step, int stages) {
    if (budget_.stop != nullptr && *budget_.stop) throw Stopped();
    if (budget_.poll) budget_.poll();
    const Layout& layout = program_->layout;
    const auto count = static_cast<int>(part_.size());
    latest_ = {
        {(count + layout.worlds_per_block - 1) / layout.worlds_per_block, layout.team * layout.worlds_per_block, count,
         latest_.launch.last_step, last_step, latest_.launch.blocks == 0 ? stages | stage::begins : stages, fullness()},
        {}};
    queue_->launch(*program_->module, latest_.launch);
    ++launches_;
}

/// As many steps as fit a launch.
void Evaluator::start_next() {
    const int steps = most_steps(part_);
    const double fits = 2 * budget_.launch_seconds / (step_seconds(*program_) * waves(program_->layout, part_.size()));
    const int stop =
        pauses_ ? static_cast<int>(std::min<double>(latest_.launch.last_step + std::max(fits, 1.0), steps)) : steps;
    start(stop, stop == steps ? stage::ends : 0);
}

bool Evaluator::has_ended() {
    const std::optional<double> seconds = runs_apart() ? queue_->launch_seconds() : latest_.since.seconds();
    if (!seconds) return false;
    if (budget_.clock != nullptr) budget_.clock->add(latest_.since, *seconds);
    spent_.kernel += *seconds;
    spent_.upload += std::max(latest_.since.seconds() - *seconds, 0.0);
    // Launches may shorten at once, but lengthen only by degrees, in case one was quick by luck.
    const int steps = std::max(latest_.launch.last_step - latest_.launch.first_step, 1);
    double& estimate = step_seconds(*program_);
    estimate = std::max(*seconds / (waves(program_->layout, part_.size()) * steps), estimate / 8);
    return true;
}

void Evaluator::load(const Program& program, std::span<const World> worlds, std::size_t among) {
    program_ = &program;
    among_ = among;
    rest_ = worlds;
    scores_ = {};
    pack(false);
}

std::optional<Scores> Evaluator::carry_on() {
    while (!part_.empty()) {
        if (latest_.launch.blocks == 0) {
            upload();
        } else if (!has_ended()) {
            return std::nullopt;
        }
        if ((latest_.launch.stages & stage::ends) == 0) {
            start_next();
        } else {
            download();
            pack(false);
        }
    }
    return std::move(scores_);
}

Scores Evaluator::finish() {
    for (const Patience patience;; patience.pause()) {
        if (std::optional<Scores> scores = carry_on()) return std::move(*scores);
    }
}

Scores Evaluator::evaluate(const Program& program, std::span<const World> worlds) {
    load(program, worlds);
    return finish();
}

Scores Evaluator::observe(const Program& program, const World& world, const Observer& observer) {
    const int last_step = world.scenario->steps;
    program_ = &program;
    among_ = 0;
    rest_ = {&world, 1};
    scores_ = {};
    pack(true);
    upload();
    std::vector<float> store(static_cast<std::size_t>(program.layout.store_words));
    bool again = true;
    for (int step = 0; again && step <= last_step; ++step) {
        start(step, 0);
        for (const Patience patience; !has_ended();) patience.pause();
        queue_->download(Buffer::stores, std::as_writable_bytes(std::span(store)));
        again = observer(step, store);
        queue_->upload(Buffer::stores, std::as_bytes(std::span(store)));
    }
    start_next();
    return finish();
}

}  // namespace shoal
