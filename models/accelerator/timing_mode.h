#pragma once

namespace pqvp::models {

/// How streams are timed. The accelerators' models are the same under both.
enum class TimingMode {
    exact,  ///< Beat by beat, each at its clock edge, as in the RTL.
    loose,  ///< In bursts, ahead of the clock. See StreamBuffer.
};

}  // namespace pqvp::models
