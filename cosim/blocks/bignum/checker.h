#pragma once

#include <memory>

#include "base/parameters.h"
#include "cosim/check/checker.h"

namespace pqvp::cosim {

std::unique_ptr<Checker> make_bignum_checker(const Parameters& parameters);

}  // namespace pqvp::cosim
