#include "platform/formats/report/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace pqvp::platform {
namespace {

struct Column {
    std::size_t width = 0;
    bool numeric = true;
};

bool starts_like_number(std::string_view cell) {
    return cell.empty() || cell == "-" || cell.find_first_of("0123456789") == 0 ||
           cell.find_first_of("+-") == 0;
}

std::string to_line(const Table::Row& row, const std::vector<Column>& columns) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::string padding(columns[i].width - row[i].size(), ' ');
        line += (columns[i].numeric ? padding + row[i] : row[i] + padding) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line + '\n';
}

}  // namespace

Table::Table(Row heading) : heading_{std::move(heading)} {}

void Table::add(Row row) {
    rows_.push_back(std::move(row));
}

bool Table::is_numeric(std::size_t column) const {
    return std::ranges::all_of(rows_, [column](const Row& row) {
        return column >= row.size() || starts_like_number(row[column]);
    });
}

std::string Table::to_string() const {
    std::vector<Column> columns;
    for (const std::string& title : heading_) {
        columns.push_back({.width = title.size()});
    }
    for (const Row& row : rows_) {
        columns.resize(std::max(columns.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            columns[i].width = std::max(columns[i].width, row[i].size());
        }
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
        columns[i].numeric = is_numeric(i);
    }

    std::string text = heading_.empty() ? "" : to_line(heading_, columns);
    for (const Row& row : rows_) {
        text += to_line(row, columns);
    }
    return text;
}

std::string with_commas(std::uint64_t number) {
    return fmt::to_string(fmt::group_digits(number));
}

}  // namespace pqvp::platform
