#pragma once

#include <filesystem>
#include <optional>

#include "core/csv.hpp"

namespace shoal {

/// One of a results folder's CSV files, read by column name, as Shoal wrote it or as a spreadsheet saved it again.
class TableReader {
public:
    explicit TableReader(const std::filesystem::path& path);

    [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    /// Refuses a column that is missing.
    [[nodiscard]] std::size_t column(std::string_view name) const;
    [[nodiscard]] std::vector<std::size_t> columns(const std::vector<std::string>& names) const;

    /// Moves to the next row; false at the end.
    bool next();
    [[nodiscard]] const Location& where() const { return csv_.where(); }

    [[nodiscard]] std::string_view text(std::size_t column) const;

    /// The cell's number, which may be NaN or infinite, if it holds one.
    [[nodiscard]] std::optional<double> parse(std::size_t column) const;

    // These refuse anything else.
    [[nodiscard]] double number(std::size_t column) const;
    [[nodiscard]] std::size_t index(std::size_t column, std::size_t limit) const;

private:
    CsvReader csv_;
    std::vector<std::string> header_;
    Location header_at_;
};

}  // namespace shoal
