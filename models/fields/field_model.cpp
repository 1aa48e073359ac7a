#include "models/fields/field_model.h"

#include <algorithm>

#include "models/fields/gearbox.h"

namespace pqvp::models {

Task<FieldModel::Fields> FieldModel::read_fields(Pace pace) {
    Fields fields(ceil_div(pace.steps, pace.period));
    FieldReader reader{pace.width};
    Steps passed = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (reader.needs_beat()) {
            work(i * pace.period - passed);
            const std::uint64_t beat = co_await take();
            passed = i * pace.period + 1;
            fields[i] = reader.read_with(beat);
        } else {
            fields[i] = reader.read();
        }
    }
    work(pace.steps - passed);
    co_return fields;
}

Task<> FieldModel::write_fields(Fields fields, Pace pace) {
    FieldWriter writer{pace.width};
    Steps passed = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (const std::optional<Beat> beat = writer.write(fields[i], i + 1 == fields.size())) {
            const Steps written = std::min((i + 1) * pace.period, pace.steps);
            work(written - passed);
            co_await give(*beat);
            passed = written + 1;
        }
    }
    if (const std::optional<Beat> beat = writer.rest()) {
        work(pace.steps - std::min(passed, pace.steps));
        co_await give(*beat);
    }
}

}  // namespace pqvp::models
