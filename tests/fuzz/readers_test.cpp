#include "tests/fuzz/readers.hpp"

#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {
namespace {

std::string damaged(std::string text, std::mt19937& luck) {
    constexpr std::string_view troublesome = "[]{}(),:;&*-#\"'\n\t 019.e";
    for (auto edits = 1 + luck() % 3; edits > 0 && !text.empty(); --edits) {
        const std::size_t at = luck() % text.size();
        const std::size_t length = 1 + luck() % 8;
        const std::string elsewhere = text.substr(luck() % text.size(), length);
        switch (luck() % 4) {
            case 0: text.erase(at, length); break;
            case 1: text.insert(at, elsewhere); break;
            case 2: text[at] = static_cast<char>(luck()); break;
            default: text.insert(at, 1, troublesome[luck() % troublesome.size()]);
        }
    }
    return text;
}

}  // namespace

TEST_CASE("every reader accepts its samples, and meets damaged ones with a result or a message") {
    std::mt19937 luck(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    for (const Reader& reader : readers()) {
        INFO(reader.name);
        for (const std::string& sample : reader.samples) REQUIRE(refusal([&] { reader.read(sample); }) == "(accepted)");
        for (std::size_t n = 0; n < 1500; ++n) {
            const std::string text = damaged(reader.samples[n % reader.samples.size()], luck);
            INFO(text);
            REQUIRE_FALSE(refusal([&] { reader.read(text); }).empty());
        }
    }
}

}  // namespace shoal::test
