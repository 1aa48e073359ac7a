#include "models/sort/sort.h"

#include <algorithm>
#include <bit>

#include "models/regs/sort_regs.h"

namespace pqvp::models {
namespace {

using namespace regs::sort;

/// A sampler's digit rides in the two lowest bits of its random key.
std::uint32_t tagged(std::uint32_t field, std::uint32_t index, const Arguments& a) {
    switch (a.opcode) {
        case Opcode::sample_fixed:
            return index < a.weight ? 4 * field + (index < a.weight / 2 ? 1 : 2) : 4 * field;
        case Opcode::sample_short: return index < a.weight ? field & ~1U : (field & ~3U) | 1U;
        default: return field;
    }
}

}  // namespace

Sort::Sort(const Parameters& parameters)
    : FieldModel{layout, parameters, parameters.get("capacity")},
      capacity_{parameters.get("capacity")} {}

Task<ErrorCode> Sort::execute(const Command& command) {
    const auto a = command.as<Arguments>();
    const bool samples = a.opcode >= Opcode::sample_fixed;
    if (a.opcode > Opcode::sample_short) {
        co_return Error::bad_opcode;
    }
    if (a.count == 0 || a.count > capacity_ || (samples && a.weight > a.count)) {
        co_return Error::bad_argument;
    }

    const Pace input{a.opcode == Opcode::sample_fixed ? 30U : 32U, a.count};
    Fields words = co_await read_fields(input);
    for (std::uint32_t i = 0; i < a.count; ++i) {
        words[i] = tagged(words[i], i, a);
    }
    const bool is_signed = a.opcode == Opcode::sort_signed || a.opcode == Opcode::sample_fixed;
    const std::uint32_t sign_flip = is_signed ? 1U << 31 : 0;
    std::ranges::sort(words, {}, [sign_flip](std::uint32_t word) { return word ^ sign_flip; });

    // A pass fetches two heads and then moves a word each step. The last one moves them out.
    const Steps passes = std::max<Steps>(std::bit_width(a.count - 1), 1);
    work(passes + (passes - 1) * a.count);
    const Pace output{samples ? 2U : 32U, a.count};
    co_await write_fields(std::move(words), output);
    co_return Error::none;
}

}  // namespace pqvp::models
