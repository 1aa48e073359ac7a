#pragma once

#include <cstdint>
#include <string>

#include "base/bytes.h"
#include "cosim/blocks/cpu/replay.h"
#include "cosim/blocks/cpu/retirement.h"
#include "models/cpu/decode_cache.h"
#include "models/cpu/machine.h"

namespace pqvp::cosim {

/// Replays each instruction that rtl/cpu retires. Its port tells more than RVFI does, so the cause
/// of a trap and the cycle are compared too.
///
/// What the hart cannot know is handed across: the interrupt wires, `time`, the value that an AMO
/// found, and a device's answer and delay. Memory is read through the machine's SystemPort.
class Lockstep {
public:
    /// The design has the RVFI pins, `sleeping_o` and the `ebreak_*` pins of rtl/cpu.
    Lockstep(models::Machine& machine, Plugin& design);

    /// To be called once in each cycle that is clocked, when the design has settled and before
    /// memory takes that cycle's access. Cycle 0 is the first after reset. Says whether the hart
    /// is between two instructions, where a run may stop.
    bool follow(Cycle now);

    /// The design and the hart have been reset.
    void restart();

    /// Memory has given or taken these bytes. Another manager may change them before the
    /// instruction retires.
    void note_access(std::uint32_t address, ByteView bytes);

    /// A device holds the CPU until this cycle, so it is no hang if nothing retires.
    void hold_until(Cycle answer) { held_until_ = answer; }

    /// Ends the run with a message about the CPU.
    void fail(const std::string& message) { differences_.report(message); }

private:
    class Player;

    void serve_ebreak();

    models::Machine& machine_;
    Plugin& design_;
    RetirementPort port_{design_};
    const std::uint8_t& sleeping_ = design_.pin<std::uint8_t>("sleeping_o", 1);
    const std::uint8_t& ebreak_ = design_.pin<std::uint8_t>("ebreak_o", 1);
    std::uint8_t& ebreak_served_ = design_.pin<std::uint8_t>("ebreak_served_i", 1);
    std::uint32_t& ebreak_result_ = design_.pin<std::uint32_t>("ebreak_result_i", 32);
    models::DecodeCache decoded_{machine_.hart.isa};
    std::vector<std::pair<std::uint32_t, std::uint8_t>> as_accessed_;
    Cycle held_until_ = 0;
    Differences differences_{machine_.control};
};

}  // namespace pqvp::cosim
