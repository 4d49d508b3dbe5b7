#if SHOAL_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "tests/support/support.hpp"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): Catch reports what the tests throw
    // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread so far
    setenv("XDG_CACHE_HOME", (shoal::test::build_folder() / "test-cache").c_str(), 1);
#ifdef SHOAL_SANITIZE
    setenv("SHOAL_CXXFLAGS", "-march=native -fsanitize=address,undefined -fno-sanitize-recover=all", 0);
#endif
    // NOLINTEND(concurrency-mt-unsafe)
    return Catch::Session().run(count, arguments);
}
