#pragma once

#include <array>
#include <cstdint>

#include "models/cpu/core.h"
#include "models/cpu/machine.h"

namespace pqvp::models {

/// The portable engine. It also does all that translated code leaves out.
class Interpreter final : public Core {
public:
    explicit Interpreter(Machine& machine) : machine_{machine} {}

    void run(Cycle end) override;
    void step() override;

    /// As run(), but returns after a jump, a taken branch, a trap or a sleep.
    void run_to_jump(Cycle end);

private:
    template <bool observed>
    class Stepper;

    /// Sleeps until the hart wakes, or to the first alarm from `end` on.
    void sleep(Cycle end);

    /// An entry is checked against the bits that were fetched, so none is ever stale.
    const Instruction& decoded(std::uint32_t pc, std::uint32_t bits) {
        Decoded& entry = decoded_[pc / 2 % decoded_.size()];
        if (entry.fetched != bits) [[unlikely]] {
            entry = {bits, decode(bits)};
        }
        return entry.instruction;
    }

    struct Decoded {
        std::uint32_t fetched = 0;
        Instruction instruction;
    };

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
    std::array<Decoded, 16384> decoded_{};
};

}  // namespace pqvp::models
