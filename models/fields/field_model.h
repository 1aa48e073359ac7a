#pragma once

#include <cstdint>
#include <vector>

#include "models/accelerator/model.h"

namespace pqvp::models {

/// The base of a model whose streams hold fields of 1 to 32 bits, lowest bit first, as
/// `rtl/fields` reads and writes them.
class FieldModel : public AcceleratorModel {
protected:
    using AcceleratorModel::AcceleratorModel;
    using Fields = std::vector<std::uint32_t>;

    /// A phase of a command that moves a field every `period` steps, or fewer for the last one.
    struct Pace {
        unsigned width;
        Steps steps;
        Steps period = 1;
    };

    /// Reads each field in the first step of its period. A beat comes with its first bit.
    Task<Fields> read_fields(Pace pace);

    /// Writes each field in the last step of its period. A beat goes a step after its last bit.
    Task<> write_fields(Fields fields, Pace pace);
};

}  // namespace pqvp::models
