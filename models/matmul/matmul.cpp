#include "models/matmul/matmul.h"

#include <algorithm>

#include "base/error.h"
#include "base/host_clones.h"

namespace pqvp::models {
namespace {

using regs::matmul::Arguments;
using regs::matmul::Error;
using regs::matmul::Noise;
using regs::matmul::Opcode;

constexpr unsigned lanes = 4;  // Entries in a beat.

std::uint16_t entry_of(std::uint64_t beat, unsigned lane) {
    return static_cast<std::uint16_t>(beat >> (16 * lane));
}

template <typename Entry>
Beat beat_of(Entry entry, bool last) {
    std::uint64_t data = 0;
    for (unsigned lane = 0; lane < lanes; ++lane) {
        data |= std::uint64_t{static_cast<std::uint16_t>(entry(lane))} << (16 * lane);
    }
    return {.data = data, .last = last};
}

using Column = Matmul::Column;
using Row = std::vector<std::uint64_t>;  ///< As its beats.

void add_multiple(Column& sum, Column column, std::uint32_t factor) {
    for (std::size_t k = 0; k < sum.size(); ++k) {
        sum[k] = static_cast<std::uint16_t>(sum[k] + column[k] * factor);
    }
}

/// Calls `use(j, entry)` for each entry.
void for_each_entry(const Row& row, auto use) {
    for (std::size_t i = 0; i < row.size(); ++i) {
#pragma GCC unroll 4
        for (unsigned lane = 0; lane < lanes; ++lane) {
            use(lanes * i + lane, entry_of(row[i], lane));
        }
    }
}

PQVP_HOST_CLONES Column product_of(const Row& row, std::span<const Column> matrix) {
    Column sum{};
    for_each_entry(row, [&](std::size_t j, auto entry) { add_multiple(sum, matrix[j], entry); });
    return sum;
}

PQVP_HOST_CLONES void add_product(std::span<Column> sum, Column factors, const Row& row) {
    for_each_entry(row, [&](std::size_t j, auto entry) { add_multiple(sum[j], factors, entry); });
}

/// How many of the 2^15 values give each magnitude, from 0 up. In the order of Noise.
constexpr std::array<std::array<int, 13>, 3> frequencies{
    {{4644, 8720, 7216, 5264, 3384, 1918, 958, 422, 164, 56, 17, 4, 1},
     {5639, 10277, 7774, 4882, 2545, 1101, 396, 118, 29, 6, 1},
     {9143, 14320, 6876, 2023, 364, 40, 2}}};

int noise_of(Noise noise, std::uint16_t uniform) {
    const auto& frequency = frequencies[static_cast<std::size_t>(noise)];
    int magnitude = 0;
    for (int rest = uniform / 2; rest >= frequency[magnitude]; ++magnitude) {
        rest -= frequency[magnitude];
    }
    return uniform % 2 == 0 ? magnitude : -magnitude;
}

}  // namespace

Matmul::Matmul(const Parameters& parameters)
    : AcceleratorModel{regs::matmul::layout, parameters, parameters.get("max_dimension")},
      max_dimension_{parameters.get("max_dimension")} {
    if (max_dimension_ % 8 != 0) {
        throw InputError{"matmul.max_dimension: {} is not a multiple of 8", max_dimension_};
    }
}

Task<ErrorCode> Matmul::execute(const Command& command) {
    const auto arguments = command.as<Arguments>();
    if (const Error error = check(arguments); error != Error::none) {
        co_return error;
    }
    switch (arguments.opcode) {
        case Opcode::load: co_await load(arguments.columns); break;
        case Opcode::right: co_await multiply_right(arguments.rows); break;
        case Opcode::left: co_await multiply_left(arguments.columns); break;
        case Opcode::sample:
            co_await sample(arguments.rows * arguments.columns, arguments.noise);
            break;
    }
    co_return Error::none;
}

Steps Matmul::wipe() {
    small_.clear();
    return max_dimension_ / lanes;  // One word of each memory a step.
}

Error Matmul::check(const Arguments& arguments) const {
    const auto [opcode, rows, columns, noise] = arguments;
    if (opcode > Opcode::sample) {
        return Error::bad_opcode;
    }
    if (std::min(rows, columns) == 0 || std::max(rows, columns) > max_dimension_ ||
        columns % 8 != 0 || (opcode == Opcode::load && rows != small_rows) ||
        (opcode == Opcode::sample && noise > Noise::frodo1344)) {
        return Error::bad_argument;
    }
    if ((opcode == Opcode::right && columns != small_.size()) ||
        (opcode == Opcode::left && rows != small_.size())) {
        return Error::bad_state;
    }
    return Error::none;
}

Task<std::vector<Matmul::Column>> Matmul::take_columns(unsigned count) {
    std::vector<Column> columns(count);
    Row row(count / lanes);
    for (unsigned k = 0; k < small_rows; ++k) {
        co_await take_words(row);
        for_each_entry(row, [&](std::size_t j, auto entry) { columns[j][k] = entry; });
    }
    co_return columns;
}

Task<> Matmul::load(unsigned columns) {
    small_ = co_await take_columns(columns);
    for (Column& column : small_) {
        for (std::uint16_t& entry : column) {
            entry = static_cast<std::uint16_t>((entry & 15) - (entry & 16));
        }
    }
}

Task<> Matmul::multiply_right(unsigned rows) {
    Row row(small_.size() / lanes);
    for (unsigned i = 0; i < rows; ++i) {
        co_await take_words(row);
        const Column products = product_of(row, small_);
        for (unsigned k = 0; k < small_rows; k += lanes) {
            const Beat beat = beat_of([&](unsigned lane) { return products[k + lane]; },
                                      i + 1 == rows && k + lanes == small_rows);
            co_await give(beat);
        }
    }
}

Task<> Matmul::multiply_left(unsigned columns) {
    std::vector<Column> sum = co_await take_columns(columns);
    Row row(columns / lanes);
    for (const Column& factors : small_) {
        co_await take_words(row);
        add_product(sum, factors, row);
    }
    for (unsigned k = 0; k < small_rows; ++k) {
        for (unsigned j = 0; j < columns; j += lanes) {
            const Beat beat = beat_of([&](unsigned lane) { return sum[j + lane][k]; },
                                      k + 1 == small_rows && j + lanes == columns);
            co_await give(beat);
        }
    }
}

/// The values leave through a register, one step after their words came.
Task<> Matmul::sample(unsigned count, Noise noise) {
    std::uint64_t words = co_await take();
    for (unsigned left = count / lanes; left > 0; --left) {
        const Beat values = beat_of(
            [&](unsigned lane) { return noise_of(noise, entry_of(words, lane)); }, left == 1);
        if (left == 1) {
            co_await give(values);
        } else {
            words = co_await exchange(values);
        }
    }
}

}  // namespace pqvp::models
