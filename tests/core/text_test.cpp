#include "core/text.hpp"

#include "core/csv.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/support.hpp"

namespace shoal::test {

TEST_CASE("a written number reads back to the same bits") {
    std::size_t wrong = 0;
    for (std::size_t n = 0; n < 100'000; ++n) {
        const float value = exact::sh_from_bits(random_words({}, n, 0).a);
        if (std::isfinite(value) && exact::sh_bits(read_real(real_text(value), {}, "x")) != exact::sh_bits(value))
            ++wrong;
    }
    CHECK(wrong == 0);
    CHECK(real_text(0.1F) == "0.1");
    CHECK(real_text(-NAN) == "nan");
}

TEST_CASE("YAML merges and aliases are resolved, with the nearer key winning") {
    const auto root = yaml::parse("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\n", "f");
    CHECK(root->find("B")->find("x")->text == "1");
    CHECK(root->find("b")->find("y")->text == "3");
}

TEST_CASE("YAML past a limit, or with two readings, is refused") {
    const auto refused = [](const std::string& text) { return refusal([&] { yaml::parse(text, "f"); }); };
    std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
    for (int n = 1; n < 20; ++n) bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", n, n - 1);
    CHECK_THAT(refused(bomb), has("with aliases expanded"));
    CHECK_THAT(refused(std::string(1000, '[') + std::string(1000, ']')), has("levels deep"));
    CHECK_THAT(refused(std::string(yaml::max_file_bytes + 1, ' ')), has("larger than"));
    CHECK_THAT(refused("a: &a [*a]"), has("its own anchor"));
    CHECK_THAT(refused("a: 1\n---\na: 2\n"), has("f:3: malformed YAML"));
    CHECK_THAT(refused("a: caf\xE9\n"), has("f:1: this is not UTF-8"));
    CHECK_THAT(refused(std::string("a\0:\0", 4)), has("not UTF-8"));
    CHECK_THAT(refused(","), has("malformed YAML"));
}

TEST_CASE("CSV cells come out the same however they are quoted and separated") {
    const std::string text =
        GENERATE("a,\"b \"\"c\"\"\"\n", "\xEF\xBB\xBF\r\n a ; \"b \"\"c\"\"\" ;;\r\n;;\r\n", "a\tb \"c\"");
    CsvReader csv(text, "f");
    REQUIRE(csv.next());
    CHECK(csv.cells() == std::vector<std::string>{"a", "b \"c\""});
    CHECK_FALSE(csv.next());
}

TEST_CASE("a label is quoted in CSV and cannot start a formula") {
    CHECK(csv_label("wide, \"fast\"") == R"("wide, ""fast""")");
    CHECK(csv_label("=SUM(A1)") == "'=SUM(A1)");
    CHECK(csv_label("@x") == "'@x");
    CHECK(csv_label("-1+2") == "'-1+2");
    CHECK(csv_label("-0.5") == "-0.5");
}

TEST_CASE("a file that is not committed leaves the old one and nothing else") {
    const Scratch scratch;
    const std::string path = scratch.write("file", "old");
    AtomicFile(path).write("new");
    CHECK(read_file(path) == "old");
    CHECK(std::distance(fs::directory_iterator(scratch.path()), {}) == 1);
}

}  // namespace shoal::test
