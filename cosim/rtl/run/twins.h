#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/bytes.h"

namespace pqvp::cosim {

/// As Plugin::registers() gives them.
using RegisterValues = std::map<std::string, Bytes>;

/// Twins are two instances of a design that power up alike and get the same commands, with
/// different data. Once both are cleared, whatever differs between them is left over from the data.
/// Returns the names of those registers, as a list in words, if there are any.
std::optional<std::string> residue(const RegisterValues& one, const RegisterValues& twin);

}  // namespace pqvp::cosim
