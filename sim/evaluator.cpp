#include "sim/evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/stopwatch.hpp"
#include "core/text.hpp"
#include "sim/compiler/lower.hpp"

namespace shoal {
namespace {

/// Below this the kernel's 32-bit offsets into a buffer are safe.
constexpr std::size_t most_memory = std::size_t{2} << 30;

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

World make_world(const Scenario& scenario, const RandomKey& episode, const std::vector<std::vector<float>>& programs) {
    World world{&scenario, episode};
    std::ranges::transform(programs, world.genomes.begin(), [](const auto& program) { return program.data(); });
    return world;
}

void Scores::append(const Scores& more) {
    columns = std::max(columns, more.columns);
    values.insert(values.end(), more.values.begin(), more.values.end());
}

void Scores::append_means(std::size_t first, std::size_t count, std::vector<float>& means) const {
    for (std::size_t column = 0; column < columns; ++column) {
        Mean mean;
        for (std::size_t world = first; world < first + count; ++world) mean.add(of(world)[column]);
        means.push_back(mean.value());
    }
}

Evaluator::Evaluator(Device& device, const Budget& budget)
    : info_(device.info()), budget_(budget), queue_(device.open_queue()) {
    if (budget_.memory_bytes == 0) budget_.memory_bytes = info_.memory_bytes / 8;
    budget_.memory_bytes = std::min({budget_.memory_bytes, info_.max_buffer_bytes, most_memory});
}

Evaluator::Sizes Evaluator::bytes_per_world(const Layout& layout) {
    int data_words = layout.param_words;
    for (const SpeciesLayout& species : layout.species) data_words += species.genes;
    return {bytes_of(layout.job_words), bytes_of(data_words), bytes_of(layout.store_words),
            bytes_of(layout.result_words)};
}

/// Until a launch has been timed, a guess on the slow side: one unit of an old device, visiting many pairs.
double& Evaluator::step_seconds(const Program& program) {
    double agents = 0;
    double genes = 0;
    for (const SpeciesLayout& species : program.layout.species) {
        agents += species.count;
        genes += species.genes;
    }
    const double guess = program.layout.worlds_per_block * agents * (std::min(agents, 2048.0) + genes + 50) * 5e-10;
    return step_seconds_.try_emplace(program.module.get(), guess).first->second;
}

double Evaluator::waves(const Layout& layout, std::size_t worlds) const {
    return std::ceil(static_cast<double>(worlds) / (layout.worlds_per_block * info_.units));
}

std::size_t Evaluator::worlds_per_launch(const Program& program, int steps) {
    const Sizes sizes = bytes_per_world(program.layout);
    const std::size_t bytes = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
    if (bytes > budget_.memory_bytes) {
        refuse("one world needs {} bytes on the device, and its memory is capped at {}", bytes, budget_.memory_bytes);
    }
    // An episode too long for a full device is paused, rather than run on an empty one.
    const double step = step_seconds(program);
    const double fill = std::clamp<double>(budget_.launch_seconds / step, 1, blocks_to_fill_a_unit);
    const auto waves = static_cast<std::size_t>(std::max(budget_.launch_seconds / (step * steps), fill));
    const auto wave = static_cast<std::size_t>(program.layout.worlds_per_block) * static_cast<std::size_t>(info_.units);
    return std::min(waves * wave, budget_.memory_bytes / bytes);
}

void Evaluator::reserve(const Sizes& sizes) {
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

/// Neighbouring worlds that share a scenario or a genome share one copy of it.
void Evaluator::upload(const Layout& layout, std::span<const World> worlds, bool pauses) {
    jobs_.clear();
    data_.clear();
    const auto job_words = static_cast<std::size_t>(layout.job_words);
    const auto refer = [&](const float* values, std::size_t count, bool as_before) {
        jobs_.push_back(as_before ? jobs_[jobs_.size() - job_words] : static_cast<std::uint32_t>(data_.size()));
        if (!as_before) data_.insert(data_.end(), values, values + count);
    };
    const World* before = nullptr;
    for (const World& world : worlds) {
        const Scenario& scenario = *world.scenario;
        const RandomKey& key = world.episode;
        jobs_.insert(jobs_.end(), {key.seed, static_cast<std::uint32_t>(key.purpose), key.generation, key.index,
                                   static_cast<std::uint32_t>(scenario.steps)});
        refer(scenario.params.data(), scenario.params.size(), before != nullptr && before->scenario == &scenario);
        for (std::size_t species = 0; species < layout.species.size(); ++species) {
            refer(world.genomes.at(species), static_cast<std::size_t>(layout.species[species].genes),
                  before != nullptr && before->genomes.at(species) == world.genomes.at(species));
        }
        before = &world;
    }
    Sizes sizes = bytes_per_world(layout);
    for (std::size_t& size : sizes) size *= worlds.size();
    sizes[at(Buffer::data)] = data_.size() * sizeof(float);
    if (layout.store_is_on_chip && !pauses) sizes[at(Buffer::stores)] = sizeof(float);
    reserve(sizes);
    queue_->upload(Buffer::jobs, std::as_bytes(std::span(jobs_)));
    queue_->upload(Buffer::data, std::as_bytes(std::span(data_)));
}

void Evaluator::download(const Layout& layout, std::span<const World> worlds, Scores& scores) {
    const auto words = static_cast<std::size_t>(layout.result_words);
    data_.resize(worlds.size() * words);
    queue_->download(Buffer::results, std::as_writable_bytes(std::span(data_)));
    scores.columns = words - 1;
    for (std::size_t n = 0; n < worlds.size(); ++n) {
        const std::span<const float> result = std::span(data_).subspan(n * words, words);
        if (const std::uint32_t fault = exact::sh_bits(result.back()); fault != 0) {
            refuse_fault(worlds[n], fault);
        }
        scores.values.insert(scores.values.end(), result.begin(), result.end() - 1);
    }
}

void Evaluator::launch(const Program& program, std::size_t worlds, int first_step, int last_step, int stages) {
    if (budget_.stop != nullptr && *budget_.stop) throw Stopped();
    const Layout& layout = program.layout;
    const auto count = static_cast<int>(worlds);
    const Stopwatch stopwatch;
    queue_->launch(*program.module, {(count + layout.worlds_per_block - 1) / layout.worlds_per_block,
                                     layout.team * layout.worlds_per_block, count, first_step, last_step, stages});
    ++launches_;
    // Launches may shorten at once, but lengthen only by degrees, in case one was quick by luck.
    double& estimate = step_seconds(program);
    estimate =
        std::max(stopwatch.seconds() / (waves(layout, worlds) * std::max(last_step - first_step, 1)), estimate / 8);
}

/// Goes from step to step in as many launches as it takes.
void Evaluator::advance(const Program& program, std::size_t worlds, int first_step, int last_step, int stages) {
    do {
        const double fits = 2 * budget_.launch_seconds / (step_seconds(program) * waves(program.layout, worlds));
        const int stop = static_cast<int>(std::min<double>(first_step + std::max(fits, 1.0), last_step));
        launch(program, worlds, first_step, stop, stop == last_step ? stages : stages & stage::begins);
        stages &= stage::ends;
        first_step = stop;
    } while (first_step < last_step);
}

Scores Evaluator::evaluate(const Program& program, std::span<const World> worlds) {
    Scores scores;
    const int longest = most_steps(worlds);
    for (std::size_t done = 0; done < worlds.size();) {
        // Even parts, so that the last is not a sliver on an empty device.
        const std::size_t left = worlds.size() - done;
        const std::size_t parts = (left - 1) / worlds_per_launch(program, longest) + 1;
        const std::span<const World> part = worlds.subspan(done, (left - 1) / parts + 1);
        const int steps = most_steps(part);
        const bool pauses =
            step_seconds(program) * waves(program.layout, part.size()) * steps > 2 * budget_.launch_seconds;
        upload(program.layout, part, pauses);
        if (pauses) {
            advance(program, part.size(), 0, steps, stage::begins | stage::ends);
        } else {
            launch(program, part.size(), 0, steps, stage::begins | stage::ends);
        }
        download(program.layout, part, scores);
        done += part.size();
    }
    return scores;
}

Scores Evaluator::observe(const Program& program, const World& world, const Observer& observer) {
    const int steps = world.scenario->steps;
    (void)worlds_per_launch(program, steps);  // refuses a world that is too large
    upload(program.layout, {&world, 1}, true);
    launch(program, 1, 0, 0, stage::begins);
    std::vector<float> store(static_cast<std::size_t>(program.layout.store_words));
    int step = 0;
    for (;; ++step) {
        queue_->download(Buffer::stores, std::as_writable_bytes(std::span(store)));
        const bool again = observer(step, store);
        queue_->upload(Buffer::stores, std::as_bytes(std::span(store)));
        if (!again || step == steps) break;
        launch(program, 1, step, step + 1, 0);
    }
    advance(program, 1, step, world.scenario->steps, stage::ends);
    Scores scores;
    download(program.layout, {&world, 1}, scores);
    return scores;
}

}  // namespace shoal
