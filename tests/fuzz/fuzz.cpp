// libFuzzer's entry points. SHOAL_READER names the reader; scripts/fuzz runs each in turn.

#include <algorithm>
#include <span>

#include "core/environment.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "tests/fuzz/readers.hpp"

namespace {

const shoal::test::Reader& reader() {
    static const auto found =
        std::ranges::find(shoal::test::readers(), shoal::environment("SHOAL_READER"), &shoal::test::Reader::name);
    if (found == shoal::test::readers().end()) shoal::fail("SHOAL_READER names no reader");
    return *found;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer fixes these

/// Puts the reader's samples into the corpus, which is the last argument.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const shoal::fs::path corpus = std::span(*arguments, static_cast<std::size_t>(*count)).back();
    for (const std::string& sample : reader().samples) {
        if (shoal::fs::is_directory(corpus)) shoal::write_file(corpus / shoal::hash_hex(sample), sample);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    try {
        reader().read({bytes, size});
    } catch (const shoal::InputError&) {
        return 0;
    }
    return 0;
}

// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
