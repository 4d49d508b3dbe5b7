#include "sim/genome_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/genome.hpp"
#include "core/text.hpp"

namespace shoal {
namespace {

/// Reads numbers straight to float: going by way of double would round twice.
using FloatJson = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

constexpr std::ptrdiff_t most_brackets = 1000;

std::vector<float> parse_json(const std::string& text, const Location& where) {
    if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > most_brackets) {
        refuse_at(where, "more than {} lists and objects, where a genome is one list", most_brackets);
    }
    try {
        const FloatJson json = FloatJson::parse(text);
        const FloatJson& genes = json.is_object() && json.contains("genes") ? json["genes"] : json;
        if (!genes.is_array() || !std::ranges::all_of(genes, &FloatJson::is_number)) {
            refuse_at(where, "expected a list of numbers, alone or under the key \"genes\"");
        }
        return genes.get<std::vector<float>>();
    } catch (const FloatJson::exception& error) {
        const std::string_view message = error.what();
        refuse_at(where, "malformed JSON: {:.200}", message.substr(message.find(' ') + 1));
    }
}

/// Commas separate numbers only if nothing else does. Otherwise they may be decimal commas, and are refused.
std::vector<float> parse_bare(std::string_view text, Location where) {
    const std::string_view body = trim(text);
    bool by_commas = body.find(';') == std::string_view::npos;
    for (std::size_t at = 0; by_commas && (at = body.find_first_of(" \t\n", at)) != std::string_view::npos;) {
        const std::size_t next = body.find_first_not_of(" \t\n", at);
        by_commas = body[at - 1] == ',' || body[next] == ',';
        at = next;
    }
    const char* const separators = by_commas ? " \t," : " \t;";

    std::vector<float> genes;
    for (std::string_view rest = text; !rest.empty();) {
        ++where.line;
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        for (std::size_t at = 0; (at = line.find_first_not_of(separators, at)) != std::string_view::npos;) {
            std::string_view number = line.substr(at, line.find_first_of(separators, at) - at);
            at += number.size();
            if (number.size() > 2 && number.front() == '"' && number.back() == '"')
                number = number.substr(1, number.size() - 2);
            genes.push_back(read_real(number, where, "gene"));
        }
    }
    return genes;
}

}  // namespace

std::vector<float> parse_genome(std::string_view bytes, const std::string& source) {
    const std::string text = clean_text(bytes, source);
    const bool is_json = trim(text).find_first_of("{[") == 0;
    const auto separators = std::ranges::count_if(text, [](char c) { return c == ',' || c == ';'; });
    if (static_cast<std::size_t>(separators) > 2 * max_genes) refuse_at({source}, "more than {} genes", max_genes);
    return is_json ? parse_json(text, {source}) : parse_bare(text, {source});
}

}  // namespace shoal
