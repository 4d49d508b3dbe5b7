// Kepler cards are not needed here: NVRTC 11.8 compiles for them, and a CUBIN says what it takes.

#include <elf.h>

#include <cstring>

#include "backends/cuda/nvrtc.hpp"
#include "core/environment.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

#ifdef SHOAL_HAS_CUDA

namespace shoal::test {
namespace {

constexpr int kepler = 35;
constexpr int last_driver = 11040;  ///< 470

struct Cubin : Module {
    explicit Cubin(const std::string& bytes) {
        const auto read = [&]<class T>(std::size_t at, T value) {
            std::memcpy(&value, &bytes.at(at), sizeof value);
            return value;
        };
        const auto header = read(0, Elf64_Ehdr{});
        architecture = header.e_machine == EM_CUDA ? header.e_flags & 0xFFU : 0;
        const auto section = [&](std::size_t n) { return read(header.e_shoff + n * header.e_shentsize, Elf64_Shdr{}); };
        for (std::size_t n = 0; n < header.e_shnum; ++n) {
            const std::string_view name = &bytes.at(section(header.e_shstrndx).sh_offset + section(n).sh_name);
            if (name == ".nv.shared.shoal_main") shared_bytes = section(n).sh_size;
            if (name == ".text.shoal_main") registers = static_cast<int>(section(n).sh_info >> 24U);
        }
    }

    unsigned architecture = 0;
    std::size_t shared_bytes = 0;
    int registers = 0;
};

/// A Tesla K40 or GTX 780, as far as compiling goes.
class Kepler : public Device {
public:
    [[nodiscard]] const DeviceInfo& info() const override { return info_; }
    [[nodiscard]] DeviceLimits limits() const override { return {1, 1024, 32, 49'152, true, Culling::bins}; }
    std::shared_ptr<const Module> compile(const std::string& source, int /*most_registers*/) override {
        return std::make_shared<Cubin>(nvrtc.compile(source).binary);
    }
    std::unique_ptr<Queue> open_queue() override { return nullptr; }

    Nvrtc nvrtc{kepler, last_driver};

private:
    DeviceInfo info_;
};

}  // namespace

TEST_CASE("every shipped model and controller compiles to an sm_35 CUBIN within Kepler's limits") {
    const std::string absence = failure_of([] { Kepler(); });
    if (!absence.empty() && environment("SHOAL_REQUIRE_KEPLER").empty()) {
        WARN("SKIPPED: " << absence);
        return;
    }
    Kepler card;
    CHECK(card.nvrtc.version() == "11.8");
    std::vector<Experiment> experiments;
    for (const std::string& model : shipped_models()) {
        experiments.push_back(load_experiment(source_folder() / "experiments" / (model + ".yaml")));
    }
    experiments.push_back(experiment_from("{model: flock, controllers.bird: {kind: rnn, team: mixed}}"));
    experiments.push_back(experiment_from("{model: flock, controllers.bird.kind: fuzzy}"));
    experiments.push_back(experiment_from("{model: vicsek, params: {agents: 9001, size: 47}}"));
    for (const Experiment& experiment : experiments) {
        const Program program(card, experiment.settings.front().scenario);
        const auto& cubin = dynamic_cast<const Cubin&>(*program.module);
        const int threads = program.layout.team * program.layout.worlds_per_block;
        INFO(experiment.model_name << ": " << threads << " threads, " << cubin.registers << " registers, "
                                   << cubin.shared_bytes << " bytes");
        CHECK(cubin.architecture == kepler);
        CHECK((cubin.registers > 0 && cubin.registers <= 255));
        CHECK((threads <= 1024 && threads * cubin.registers <= 65'536));
        CHECK(cubin.shared_bytes <= 49'152);
        CHECK((cubin.shared_bytes > 0) == program.layout.store_is_on_chip);
    }
}

TEST_CASE("an NVRTC that does not suit the card or its driver is explained") {
    CHECK_THAT(failure_of([] { Nvrtc(30, last_driver); }), has("cannot compile for sm_30") && has("so old a card"));
    CHECK_THAT(failure_of([] { Nvrtc(75, 10020); }),
               has("too new for the driver, which is for CUDA 10.2") && has("update the driver"));
}

}  // namespace shoal::test

#endif
