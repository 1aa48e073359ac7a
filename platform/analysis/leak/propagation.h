// Which bits of a result can change when the secret bits of the operands do. The rules may call a
// bit secret that is not, but never the other way round.
#pragma once

#include <cstdint>

#include "models/cpu/instruction.h"

namespace pqvp::platform {

struct Tainted {
    std::uint32_t value = 0;
    std::uint32_t taint = 0;  ///< The bits that depend on a secret.
};

/// For arithmetic and logic. An immediate is the operand `b`, but for the `byte` of AES.
std::uint32_t result_taint(models::Op op, Tainted a, Tainted b, std::uint32_t byte = 0);

/// For a branch, or a set-if-less.
bool comparison_is_secret(models::Op op, Tainted a, Tainted b);

}  // namespace pqvp::platform
