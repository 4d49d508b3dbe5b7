#include "tests/support/support.hpp"

#include <algorithm>

#include "backends/cuda/cuda.hpp"
#include "backends/opencl/opencl.hpp"
#include "backends/openmp/openmp.hpp"
#include "core/environment.hpp"
#include "core/text.hpp"
#include "sim/agent_table.hpp"
#include "tests/support/impostor.hpp"

namespace shoal::test {
namespace {

std::vector<TestDevice> find_devices() {
    std::vector<TestDevice> found;
    const auto add_cpu = [&](const std::string& label, const CpuOptions& options) {
        for (const auto& device : discover_openmp(options).devices) found.push_back({label, device});
    };
    add_cpu("openmp", {2, "", ""});
    if (found.empty()) fail("{}", discover_openmp().why_none);
    add_cpu("openmp, scalar, 1 thread", {1, "", "", true});
#ifndef SHOAL_SANITIZE  // another compiler's kernels would bring in another sanitizer
    add_cpu("openmp, clang", {2, "clang++", "-march=native"});
#endif
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) add_cpu("openmp, AVX2", {2, "", "-march=x86-64-v3"});
    if (__builtin_cpu_supports("fma")) add_cpu("openmp, 4 lanes", {2, "", "-march=x86-64 -mfma"});
#endif
    // Khronos's loader cuts this list up where it lies, which would hide drivers from the programs that tests start.
    const std::string drivers = environment("OCL_ICD_FILENAMES");
    const std::array back_ends = {discover_cuda(), discover_opencl()};
    if (!drivers.empty()) setenv("OCL_ICD_FILENAMES", drivers.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
    for (const Discovery& back_end : back_ends) {
        const bool has_gpu = !back_end.devices.empty() && back_end.devices.front()->info().is_gpu;
        if (!has_gpu && environment("SHOAL_REQUIRE_GPU", "0") != "0") {
            fail("SHOAL_REQUIRE_GPU is set, and a back end has no GPU. {}", back_end.why_none);
        }
        for (const auto& device : back_end.devices) found.push_back({device->info().id, device});
    }
    if (environment("SHOAL_REQUIRE_GPU") == "only") {
        std::erase_if(found, [](const TestDevice& one) { return one.label != "openmp" && !one.device->info().is_gpu; });
    }
    return found;
}

}  // namespace

fs::path build_folder() {
    return fs::canonical("/proc/self/exe").parent_path();
}

fs::path source_folder() {
    return environment("SHOAL_SOURCE_DIR", SHOAL_SOURCE_DIR);
}

const std::vector<TestDevice>& all_devices() {
    static const std::vector<TestDevice> devices = find_devices();
    return devices;
}

Device& cpu() {
    static const Discovery found = discover_openmp({2, "", ""});
    return *found.devices.at(0);
}

Device& scalar_cpu() {
    static const Discovery found = discover_openmp({1, "", "", true});
    return *found.devices.at(0);
}

Device& culling_cpu() {
    static Impostor impostor(cpu());
    impostor.claimed.culling = Culling::bins;
    return impostor;
}

std::string refusal(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

Experiment experiment_from(const std::string& text, const std::vector<std::string>& sets) {
    return read_experiment(text, "test.yaml", sets);
}

Scenario scenario_from(const std::string& description, const std::string& rules) {
    const auto model = read_model({"m", description, rules});
    return {model, Settings::defaults(scenario_options(*model)), {}};
}

std::vector<float> random_genes(std::size_t count, std::uint32_t number) {
    std::vector<float> genes(count);
    for (std::size_t n = 0; n < count; ++n) {
        const exact::sh_words words = Luck{number}.block(Purpose::initial_genes, n / 2);
        genes[n] =
            0.5F * (n % 2 == 0 ? exact::sh_normal_from(words.a, words.b) : exact::sh_normal_from(words.c, words.d));
    }
    return genes;
}

Episode::Episode(Device& device, const Scenario& scenario, const std::vector<Population>& genomes, std::uint32_t seed)
    : model_(scenario.model), program_(device, scenario) {
    const auto keep = [&](int /*step*/, std::span<float> store) {
        stores_.emplace_back(store.begin(), store.end());
        return true;
    };
    scores = Evaluator(device, {}).observe(program_, Lineup(scenario, genomes).world(scenario, {seed}), keep).values;
}

double Episode::at(int step, const std::string& column, int agent, std::size_t species) const {
    const std::vector<Word> words = words_of(stored_fields(model_->species.at(species)));
    const auto word = std::ranges::find(words, column, &Word::column);
    if (word == words.end()) fail("no column {}", column);
    const SpeciesLayout& layout = program_.layout.species.at(species);
    const float value =
        stores_.at(static_cast<std::size_t>(step))
            .at(static_cast<std::size_t>(layout.agents_at + (word - words.begin()) * layout.capacity + agent));
    return word->is_integer ? static_cast<double>(std::bit_cast<std::int32_t>(value)) : value;
}

std::string Episode::trajectory() const {
    std::string text = trajectory_header(*model_);
    int step = 0;
    for (const std::vector<float>& store : stores_) text += trajectory_rows(*model_, program_.layout, step++, store);
    return text;
}

Table table_of(const std::string& csv) {
    const std::vector<std::string_view> lines = split(trim(csv), '\n');
    const std::vector<std::string_view> names = split(lines.front(), ',');
    Table table(lines.size() - 1);
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::vector<std::string_view> cells = split(lines[row + 1], ',');
        for (std::size_t n = 0; n < names.size(); ++n) table[row][std::string(names[n])] = cells.at(n);
    }
    return table;
}

std::map<std::string, std::string> results_in(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const char* part : {".", "champions", "archives"}) {
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder / part, absent)) {
            if (part[0] != '.' || entry.path().extension() == ".csv")
                files[entry.path().filename()] = read_file(entry.path());
        }
    }
    return files;
}

std::vector<std::string> shoal_command(const std::vector<std::string>& arguments) {
    std::vector<std::string> command = {build_folder() / "shoal"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

Finished shoal(const std::vector<std::string>& arguments) {
    return Process(shoal_command(arguments)).wait();
}

Finished shoal_with(const std::vector<std::string>& variables, const std::vector<std::string>& arguments) {
    std::vector<std::string> command = shoal_command(arguments);
    command.insert(command.begin(), variables.begin(), variables.end());
    command.insert(command.begin(), {"env", "-u", "OCL_ICD_FILENAMES"});
    return Process(command).wait();
}

std::string Scratch::write(const std::string& name, const std::string& text) const {
    fs::create_directories((path() / name).parent_path());
    write_file(path() / name, text);
    return *this / name;
}

}  // namespace shoal::test
