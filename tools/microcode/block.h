// Straight-line code, before it has an order and registers.
#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "models/microcode/instruction.h"

namespace pqvp::microcode {

struct Operand {
    enum class Kind {
        operation,  ///< The result of another operation of the block.
        storage,    ///< What a register held when the block began.
        constant,
    };

    Kind kind;
    unsigned index;

    auto operator<=>(const Operand&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct Operation {
    Op op;
    Operand a;
    Operand b;
    std::optional<unsigned> destination;  ///< The register that keeps the result after the block.
    unsigned cluster = 0;
    bool shared = false;
};

/// An operation comes after those whose results it uses.
using Block = std::vector<Operation>;

}  // namespace pqvp::microcode
