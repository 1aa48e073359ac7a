#pragma once

#include <cstdint>
#include <optional>

#include "models/cpu/core.h"
#include "models/cpu/decode_cache.h"
#include "models/cpu/machine.h"

namespace pqvp::models {

/// Runs one instruction at a time. It does all that translated code leaves out.
class Interpreter final : public Core {
public:
    explicit Interpreter(Machine& machine) : machine_{machine}, decoded_{machine.hart.isa} {}

    void run(Cycle end) override;
    void step() override;
    bool allow_change() override { return true; }
    bool reset(Cycle /*first*/) override {
        breakpoint_pause_ = watch_pause_ = {};
        return true;
    }

    /// As run(), but returns after a jump, a taken branch, a trap or a sleep. It goes on past a
    /// jump if an edge is due within `calm` cycles.
    void run_to_jump(Cycle end, Cycles calm = 0);

private:
    template <bool observed>
    class Stepper;

    /// Reads the instruction at the pc, and waits until it can issue. Nothing on a fault.
    [[gnu::noinline]] std::optional<std::uint32_t> fetch();

    /// Sleeps until the hart wakes, or to the first alarm from `end` on.
    void sleep(Cycle end);

    /// The instruction before which a breakpoint or a watch paused the run. It does not pause
    /// there again.
    struct Pause {
        Cycle cycle = never;
        std::uint32_t pc = 0;

        bool operator==(const Pause&) const = default;
    };

    Machine& machine_;
    Pause breakpoint_pause_;
    Pause watch_pause_;
    DecodeCache decoded_;
};

}  // namespace pqvp::models
