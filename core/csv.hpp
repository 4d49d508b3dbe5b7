#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"

namespace shoal {

/// Reads a table as spreadsheets save it: with commas, semicolons or tabs, quotes, padding and empty rows.
class CsvReader {
public:
    CsvReader(std::string_view bytes, std::string source);

    /// Holds only a little of the file at a time.
    explicit CsvReader(const fs::path& path);

    /// Moves to the next row that holds anything; false at the end.
    bool next();

    /// The row's cells, trimmed, less any empty ones at its end.
    [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }
    [[nodiscard]] const Location& where() const { return where_; }
    [[nodiscard]] char separator() const { return separator_; }

private:
    void find_separator();
    bool has_more();
    std::string read_cell();

    FileHandle file_;
    std::string text_;  ///< whole lines
    Location where_;
    std::size_t at_ = 0;
    int line_ = 1;
    char separator_ = ',';
    std::vector<std::string> cells_;
};

/// A user's label as a CSV cell. One that a spreadsheet would run as a formula gets an apostrophe first.
std::string csv_label(std::string_view text);

}  // namespace shoal
