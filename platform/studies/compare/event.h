#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/spool.h"
#include "models/common/cycle.h"

namespace pqvp::platform {

class Soc;

/// One entry of a run's log. The firmware causes all but `end` and `use`, so two runs of one
/// program have those in the same order. A `use` only names a user's block that is at work.
struct Event {
    enum class Kind : std::uint8_t { start, end, mark, finish, use };

    static constexpr std::uint32_t zeroize = ~0U;

    Kind kind = Kind::finish;
    std::uint8_t type = 0;        ///< The block's index in cosim::accelerators().
    std::array<char, 32> name{};  ///< Of its instance.
    bool interrupts = false;      ///< The operation's end raises an interrupt.
    std::uint32_t code = 0;       ///< The opcode, `zeroize`, or the mark's code.
    std::uint64_t arguments = 0;  ///< A hash of them.
    Cycle cycle = 0;              ///< For an `end`, that of the start.
    Cycles busy = 0;
    Cycles stalled = 0;

    // Since reset; for an `end`, during the operation.
    Cycles contended = 0;
    Cycles bus_delay = 0;  ///< What register accesses took beyond their nominal time.

    [[nodiscard]] std::string block() const { return name.data(); }
};

/// Has the SoC write its events to `log`, which must outlive it.
void record_events(Soc& soc, Spool& log);

/// Ends the log, after the run.
void record_finish(Soc& soc, Spool& log);

}  // namespace pqvp::platform
