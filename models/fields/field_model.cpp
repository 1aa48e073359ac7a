#include "models/fields/field_model.h"

#include <algorithm>

#include "base/arithmetic.h"

namespace pqvp::models {
namespace {

constexpr unsigned beat_bits = 8 * Beat::max_size;

}  // namespace

Task<FieldModel::Fields> FieldModel::read_fields(Pace pace) {
    Fields fields(ceil_div(pace.steps, pace.period));
    std::uint64_t bits = 0;
    unsigned fill = 0;
    Steps passed = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        std::uint64_t field = bits;
        if (fill >= pace.width) {
            bits >>= pace.width;
            fill -= pace.width;
        } else {
            work(i * pace.period - passed);
            const std::uint64_t beat = co_await take();
            passed = i * pace.period + 1;
            field |= beat << fill;
            bits = beat >> (pace.width - fill);
            fill += beat_bits - pace.width;
        }
        fields[i] = static_cast<std::uint32_t>(field & low_bits(pace.width));
    }
    work(pace.steps - passed);
    co_return fields;
}

Task<> FieldModel::write_fields(Fields fields, Pace pace) {
    std::uint64_t bits = 0;
    unsigned fill = 0;
    Steps passed = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::uint64_t field = fields[i] & low_bits(pace.width);
        bits |= field << fill;
        fill += pace.width;
        if (fill >= beat_bits) {
            fill -= beat_bits;
            const Steps written = std::min((i + 1) * pace.period, pace.steps);
            const Beat beat = Beat::of(bits, Beat::max_size, i + 1 == fields.size() && fill == 0);
            work(written - passed);
            co_await give(beat);
            passed = written + 1;
            bits = field >> (pace.width - fill);
        }
    }
    if (fill != 0) {
        const Beat beat = Beat::of(bits, ceil_div(fill, 8), true);
        work(pace.steps - std::min(passed, pace.steps));
        co_await give(beat);
    }
}

}  // namespace pqvp::models
