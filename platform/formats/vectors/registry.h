#pragma once

#include <string_view>
#include <vector>

#include "cosim/golden/common/scheme.h"

namespace pqvp::cosim {

/// Family by family, each in its own order.
const std::vector<golden::Scheme>& all_schemes();

/// Takes any letter case, and a standard's spelling, such as "ML-KEM-768".
/// Throws InputError, with the nearest name, if there is none.
const golden::Scheme& find_scheme(std::string_view name);

/// The parameter sets of the family with this name, such as "ML-KEM". Empty if there is none.
std::vector<const golden::Scheme*> find_family(std::string_view name);

}  // namespace pqvp::cosim
