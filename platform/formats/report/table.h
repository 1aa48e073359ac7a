#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pqvp::platform {

/// Text in columns. A column in which every cell starts like a number is aligned to the right.
class Table {
public:
    using Row = std::vector<std::string>;

    /// An empty heading prints no line.
    explicit Table(Row heading = {});

    void add(Row row);
    [[nodiscard]] std::string to_string() const;

    [[nodiscard]] bool is_numeric(std::size_t column) const;
    [[nodiscard]] const Row& heading() const { return heading_; }
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

private:
    Row heading_;
    std::vector<Row> rows_;
};

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

}  // namespace pqvp::platform
