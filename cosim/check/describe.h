#pragma once

#include <string>

#include "cosim/check/operation.h"
#include "models/regs/layout.h"

namespace pqvp::cosim {

std::string error_name(const regs::Layout& layout, models::ErrorCode error);

/// The opcode's name, "zeroize" or "reset".
std::string operation_name(const regs::Layout& layout, const Request& request);

/// Such as "hash mode=shake128 input_length=32 output_length=64".
std::string describe(const regs::Layout& layout, const Request& request);

}  // namespace pqvp::cosim
