#include "core/waiting.hpp"

#include "tests/support/catch.hpp"

namespace shoal::test {

TEST_CASE("a busy clock counts overlapping spells once") {
    BusyClock clock;
    const Stopwatch first;
    const Stopwatch second;
    clock.add(second, 1000);
    clock.add(first, 4000);
    clock.add(second, 3000);
    CHECK_THAT(clock.seconds(), near(4000, 100));
}

}  // namespace shoal::test
