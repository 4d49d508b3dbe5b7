#include "cli/bench_tables.hpp"

#include <algorithm>

#include "cli/printing.hpp"

namespace shoal::cli {
namespace {

/// Three significant figures, and never an exponent.
std::string figure(double value) {
    return fmt::format("{:.{}f}", value, value >= 99.95 ? 0 : value >= 9.995 ? 1 : value >= 0.9995 ? 2 : 3);
}

std::string range(double least, double most) {
    return fmt::format("{} to {}", figure(least / 1e6), figure(most / 1e6));
}

struct Entry {
    const Benchmark* benchmark;
    const DeviceFigures* device;

    [[nodiscard]] std::string label() const { return device_label(*benchmark, *device); }
};

std::string overtaking(const DeviceFigures& device, const Entry* cpu) {
    if (!device.is_gpu || cpu == nullptr) return "";
    const std::optional<double> worlds = device.worlds_to_overtake(*cpu->device);
    return worlds ? fmt::format("{:.0f}", *worlds) : "never";
}

}  // namespace

TextTable batches_table(const Benchmark& benchmark, const DeviceFigures& device) {
    TextTable table = {{"worlds", "M agent-steps/s", "range", "individuals/s", "breeding ms", "upload ms", "kernel ms",
                        "download ms"}};
    for (const BatchFigures& batch : device.batches) {
        table.push_back({fmt::format("{:.0f}", batch.worlds), figure(batch.rate / 1e6), range(batch.least, batch.most),
                         figure(batch.rate * benchmark.individuals_per_agent_step), figure(1e3 * batch.spent.breeding),
                         figure(1e3 * batch.spent.upload), figure(1e3 * batch.spent.kernel),
                         figure(1e3 * batch.spent.download)});
    }
    return table;
}

Summary summarise(std::span<const Benchmark> benchmarks) {
    std::vector<Entry> entries;
    for (const Benchmark& benchmark : benchmarks) {
        for (const DeviceFigures& device : benchmark.devices) entries.push_back({&benchmark, &device});
    }
    const auto one_thread = std::ranges::find_if(entries, &DeviceFigures::is_one_thread, &Entry::device);
    const Entry yardstick = one_thread == entries.end() ? entries.back() : *one_thread;
    std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return entry.device->study_seconds; });
    const auto found = std::ranges::find(entries, false, [](const Entry& entry) { return entry.device->is_gpu; });
    const Entry* const cpu = found == entries.end() ? nullptr : &*found;

    Summary summary{{{"device", "M agent-steps/s", "range", "individuals/s", "speed-up", "compile", "full at",
                      "ahead from", "bits", "study"}},
                    ""};
    for (const Entry& entry : entries) {
        const DeviceFigures& device = *entry.device;
        const BatchFigures& best = device.best();
        summary.table.push_back({entry.label(), figure(best.rate / 1e6), range(best.least, best.most),
                                 figure(best.rate * entry.benchmark->individuals_per_agent_step),
                                 figure(best.rate / yardstick.device->best().rate),
                                 device.was_cached ? "cached" : duration_text(device.compile_seconds),
                                 fmt::format("{:.0f}", device.worlds_to_fill()), overtaking(device, cpu),
                                 device.bits == yardstick.device->bits ? "same" : "DIFFER",
                                 duration_text(device.study_seconds)});
    }
    summary.legend = fmt::format(
        "Rates are of the best batch size. Speed-up and bits are against {}. A device is full at the worlds that give "
        "its kernel 90% of its best rate{}. The study's time is predicted, with breeding overlapped and compiling left "
        "out.",
        yardstick.label(),
        cpu == nullptr ? "" : ", and a GPU is ahead from the worlds at which it overtakes " + cpu->label());
    return summary;
}

TextTable estimates_table(std::span<const AbsentCard> cards, const Scaling& scaling, double study_agent_steps) {
    TextTable table = {{"card", "estimated M agent-steps/s", "estimated study"}};
    for (const AbsentCard& card : cards) {
        const auto [low, high] = scaling.rates(card);
        const auto roughly = [](double rate) { return std::stod(fmt::format("{:.2g}", rate)); };
        table.push_back(
            {card.name, range(roughly(low), roughly(high)),
             fmt::format("{} to {}", duration_text(study_agent_steps / high), duration_text(study_agent_steps / low))});
    }
    return table;
}

void print_table(const TextTable& table) {
    std::vector<std::size_t> widths(table.front().size());
    for (const auto& row : table) {
        for (std::size_t n = 0; n < row.size(); ++n) widths[n] = std::max(widths[n], row[n].size());
    }
    for (const auto& row : table) {
        fmt::print("  {:<{}}", row[0], widths[0]);
        for (std::size_t n = 1; n < row.size(); ++n) fmt::print("  {:>{}}", row[n], widths[n]);
        fmt::print("\n");
    }
}

void print_summary(const Summary& summary) {
    fmt::print("\nSummary\n");
    print_table(summary.table);
    fmt::print("{}\n", wrapped(summary.legend));
}

std::string wrapped(std::string text) {
    constexpr std::size_t width = 100;
    for (std::size_t line = 0; text.size() > line + width;) {
        const std::size_t space = text.rfind(' ', line + width);
        if (space == std::string::npos || space < line) break;
        text[space] = '\n';
        line = space + 1;
    }
    return text;
}

}  // namespace shoal::cli
