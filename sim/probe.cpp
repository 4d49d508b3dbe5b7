#include "sim/probe.hpp"

#include <array>

#include "core/random.hpp"
#include "sim/assembly/templates.hpp"

namespace shoal {

std::string find_inexactness(Device& device) {
    constexpr std::size_t cases = 1024;
    constexpr std::array<const char*, 5> faults = {"it fuses multiplies with adds", "its fma rounds twice",
                                                   "its division is approximate", "its square root is approximate",
                                                   "it flushes denormals to zero"};
    std::vector<float> operands;
    for (std::size_t n = 0; n < cases; ++n) {
        const exact::sh_words words = random_words({}, n, 0);
        const float a = 0.5F + 3.5F * exact::sh_uniform_from(words.a);
        const float b = 0.5F + 3.5F * exact::sh_uniform_from(words.b);
        operands.insert(operands.end(), {a, b, -(a * b)});  // so that a * b + c is all rounding error
    }

    std::vector<float> found(cases * faults.size());
    const auto module = device.compile(fill("sim/kernel/probe.h"), 0);
    const auto queue = device.open_queue();
    for (const Buffer buffer : {Buffer::jobs, Buffer::data, Buffer::stores, Buffer::results}) {
        queue->allocate(buffer, found.size() * sizeof(float));
    }
    queue->upload(Buffer::data, std::as_bytes(std::span(operands)));
    queue->launch(*module, {.blocks = cases});
    queue->download(Buffer::results, std::as_writable_bytes(std::span(found)));

    for (std::size_t n = 0; n < cases; ++n) {
        const float a = operands[3 * n];
        const float b = operands[3 * n + 1];
        // The denormal is rounded by hand, in case something in this process has the host flush it too.
        const auto denormal = static_cast<std::uint32_t>(std::nearbyint(std::ldexp(double{a * 1e-30F} * 1e-10F, 149)));
        const std::array expected = {0.0F, std::fma(a, b, operands[3 * n + 2]), a / b, std::sqrt(a),
                                     exact::sh_from_bits(denormal)};
        for (std::size_t k = 0; k < faults.size(); ++k) {
            if (exact::sh_bits(found[n * faults.size() + k]) != exact::sh_bits(expected.at(k))) return faults.at(k);
        }
    }
    return "";
}

}  // namespace shoal
