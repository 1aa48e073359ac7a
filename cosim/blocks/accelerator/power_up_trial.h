#pragma once

#include <optional>
#include <string>

#include "cosim/check/block_setup.h"

namespace pqvp::cosim {

struct PowerUpTrial {
    std::optional<std::string> failure;
    bool compared_twins = false;  ///< Not if the commands took no data that could be changed.
};

/// A short life of a block's RTL, from the power-up values of `setup.seed`: a few random commands,
/// checked as usual, and then a zeroize, an abort or a reset, by turns with `number`. A twin
/// shows whether that has left data behind.
PowerUpTrial try_power_up(const BlockSetup& setup, unsigned number);

}  // namespace pqvp::cosim
