#include "study/saved/table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.hpp"

namespace shoal {

TableReader::TableReader(const fs::path& path) : csv_(path) {
    if (!csv_.next()) refuse_at({path.string()}, "the file is empty");
    header_ = csv_.cells();
    header_at_ = csv_.where();
}

std::optional<std::size_t> TableReader::find(std::string_view name) const {
    const auto is_it = [&](const std::string& own) { return same_ignoring_case(own, name); };
    if (std::ranges::count_if(header_, is_it) > 1) refuse_at(header_at_, "two columns are called {}", quote(name));
    const auto found = std::ranges::find_if(header_, is_it);
    return found == header_.end() ? std::nullopt : std::optional<std::size_t>(found - header_.begin());
}

std::size_t TableReader::column(std::string_view name) const {
    const std::optional<std::size_t> found = find(name);
    if (!found) refuse_at(header_at_, "the column {} is missing; the first row must name the columns", quote(name));
    return *found;
}

std::vector<std::size_t> TableReader::columns(const std::vector<std::string>& names) const {
    std::vector<std::size_t> found(names.size());
    std::ranges::transform(names, found.begin(), [&](const std::string& name) { return column(name); });
    return found;
}

bool TableReader::next() {
    if (!csv_.next()) return false;
    if (csv_.cells().size() > header_.size()) {
        refuse_at(where(), "{} cells under {} columns", csv_.cells().size(), header_.size());
    }
    return true;
}

std::string_view TableReader::text(std::size_t column) const {
    return column < csv_.cells().size() ? csv_.cells()[column] : std::string_view();
}

std::optional<double> TableReader::parse(std::size_t column) const {
    std::string_view cell = text(column);
    std::string pointed;
    if (csv_.separator() == ';') cell = pointed = replace_all(cell, ",", ".");  // a comma can only be a decimal one
    double value = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return error == std::errc() && end == cell.data() + cell.size() ? std::optional(value) : std::nullopt;
}

double TableReader::number(std::size_t column) const {
    const std::optional<double> value = parse(column);
    if (!value) refuse_at(where(), "{}: expected a number, got {}", header_[column], quote(text(column)));
    return *value;
}

std::size_t TableReader::index(std::size_t column, std::size_t limit) const {
    const double value = number(column);
    if (value < 0 || value >= static_cast<double>(limit) || value != std::floor(value)) {
        refuse_at(where(), "{}: expected a whole number below {}, got {}", header_[column], limit, quote(text(column)));
    }
    return static_cast<std::size_t>(value);
}

}  // namespace shoal
