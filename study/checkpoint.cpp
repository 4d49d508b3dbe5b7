#include "study/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "core/hash.hpp"

namespace shoal {
namespace {

using Json = nlohmann::json;

constexpr std::string_view heading = "shoal checkpoint 1";
constexpr std::size_t longest_line = 65'536;

std::string_view take(std::string_view& bytes, std::size_t count) {
    if (count > bytes.size()) throw std::out_of_range("past the end");
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

std::string_view take_line(std::string_view& bytes) {
    const std::string_view line = take(bytes, bytes.substr(0, longest_line).find('\n'));
    take(bytes, 1);
    return line;
}

template <class Count>
Count count_in(const Json& value) {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > std::numeric_limits<Count>::max()) {
        throw std::out_of_range("not a count");
    }
    return value.get<Count>();
}

void take_record(std::string_view& bytes, Records& records) {
    const Json header = Json::parse(take_line(bytes));
    RunRecord& record = records[header.at("run").get<std::string>()];
    record.generations = count_in<std::uint32_t>(header.at("generations"));
    for (const auto& [name, length] : header.at("arrays").items()) {
        record.state.arrays[name] = take(bytes, count_in<std::size_t>(length));
    }
}

}  // namespace

std::optional<Records> parse_checkpoint(std::string_view bytes, const std::string& source) {
    const std::optional<std::string_view> content = checked_content(bytes);
    if (!content) return std::nullopt;
    try {
        std::string_view rest = *content;
        if (take_line(rest) != heading)
            refuse_at({source}, "this checkpoint is from a later release of Shoal; use that one");
        Records records;
        while (!rest.empty()) take_record(rest, records);
        return records;
    } catch (const Json::exception&) {
        return std::nullopt;
    } catch (const std::out_of_range&) {
        return std::nullopt;
    }
}

bool Checkpoints::exist() const {
    return fs::exists(folder_ / "current") || fs::exists(folder_ / "previous");
}

Records Checkpoints::read(std::vector<std::string>& notes) {
    if (!exist()) return {};
    for (const char* name : {"current", "previous"}) {
        const fs::path file = folder_ / name;
        if (!fs::exists(file)) continue;  // a kill between the two renames leaves only the previous one
        if (std::optional<Records> records = parse_checkpoint(read_file(file), file.string()))
            return std::move(*records);
        current_is_damaged_ = true;
        notes.push_back(fmt::format("{} is damaged; going on from the previous checkpoint", file.string()));
    }
    fail("every checkpoint in {} is damaged; delete that folder to compute the study again", folder_.string());
}

void Checkpoints::write(const Runs& runs) {
    fs::create_directories(folder_);
    AtomicFile file(folder_ / "current");
    Hasher hasher;
    const auto put = [&](std::string_view bytes) {
        file.write(bytes);
        hasher.add(bytes);
    };
    put(fmt::format("{}\n", heading));
    for (const auto& run : runs) {
        if (run->standing().generations == 0) continue;
        const RunRecord record = run->snapshot();
        Json header = {{"run", run->id()}, {"generations", record.generations}};
        for (const auto& [name, bytes] : record.state.arrays) header["arrays"][name] = bytes.size();
        put(header.dump() + "\n");
        for (const auto& [name, bytes] : record.state.arrays) put(bytes);
    }
    file.write(hasher.hex());
    file.commit(current_is_damaged_ ? fs::path() : folder_ / "previous");  // never replace a good one with a bad one
    current_is_damaged_ = false;
}

}  // namespace shoal
