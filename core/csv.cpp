#include "core/csv.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace shoal {
namespace {

constexpr std::size_t max_columns = 4096;
constexpr std::size_t bytes_at_a_time = std::size_t{1} << 18;

}  // namespace

CsvReader::CsvReader(std::string_view bytes, std::string source)
    : text_(clean_text(bytes, source)), where_{std::move(source)} {
    if (!text_.ends_with('\n')) text_ += '\n';
    find_separator();
}

CsvReader::CsvReader(const fs::path& path) : file_(open_to_read(path)), where_{path.string()} {
    if (has_more()) find_separator();
}

void CsvReader::find_separator() {
    // The header's names hold no separator, so the first one met is the file's.
    const std::size_t first = text_.find_first_of(",;\t", text_.find_first_not_of(" \t\n"));
    if (first != std::string::npos) separator_ = text_[first];
}

bool CsvReader::has_more() {
    if (at_ < text_.size() || !file_) return at_ < text_.size();
    std::string bytes(bytes_at_a_time, 0);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_.get()));
    for (int c = 0; !bytes.ends_with('\n') && (c = std::fgetc(file_.get())) != EOF;) bytes += static_cast<char>(c);
    check_reading(file_.get(), where_.source);
    if (bytes.empty()) return false;
    text_ = clean_text(bytes, where_.source);
    if (!text_.ends_with('\n')) text_ += '\n';
    at_ = 0;
    return true;
}

std::string CsvReader::read_cell() {
    std::string cell;
    bool in_quotes = false;
    for (; at_ < text_.size() || has_more(); ++at_) {
        const char c = text_[at_];
        if (!in_quotes && (c == separator_ || c == '\n')) return std::string(trim(cell));
        if (c == '\n') ++line_;
        if (c == '"' && in_quotes && text_[at_ + 1] == '"') {
            cell += text_[++at_];
        } else if (c == '"' && (in_quotes || trim(cell).empty())) {
            in_quotes = !in_quotes;
        } else {
            cell += c;
        }
    }
    refuse_at(where_, "a quote is opened and never closed");
}

bool CsvReader::next() {
    cells_.clear();
    while (cells_.empty() && has_more()) {
        where_.line = line_;
        do {
            if (cells_.size() == max_columns) refuse_at(where_, "more than {} columns", max_columns);
            cells_.push_back(read_cell());
        } while (text_[at_++] != '\n');
        ++line_;
        while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    }
    return !cells_.empty();
}

std::string csv_label(std::string_view text) {
    const std::string_view start = trim(text).substr(0, 1);
    const bool formula = start.find_first_of("=+-@\r") == 0 && !parse_real(text);
    std::string cell = (formula ? "'" : "") + std::string(text);
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
    return '"' + replace_all(cell, "\"", "\"\"") + '"';
}

}  // namespace shoal
