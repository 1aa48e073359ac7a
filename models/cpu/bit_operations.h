#pragma once

#include <cstdint>

#include "models/cpu/instruction.h"

namespace pqvp::models {

/// The result of an instruction that is_bit_operation(). Operands that it lacks are ignored.
std::uint32_t bit_operation(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t imm);

}  // namespace pqvp::models
