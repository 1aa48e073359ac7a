#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "cosim/attach/wiring.h"

// The pins that a user's core has beside its bus ports.
namespace pqvp::cosim {

/// What `ports` may name in `[cpu.rtl]`, beside the signals of a bus.
std::vector<std::string> core_roles();

/// One record of the RISC-V Formal Interface.
struct RvfiRecord {
    std::uint32_t valid = 0;
    std::uint32_t insn = 0;
    std::uint32_t trap = 0;
    std::uint32_t halt = 0;
    std::uint32_t intr = 0;
    std::uint32_t rs1_addr = 0;
    std::uint32_t rs2_addr = 0;
    std::uint32_t rs1_rdata = 0;
    std::uint32_t rs2_rdata = 0;
    std::uint32_t rd_addr = 0;
    std::uint32_t rd_wdata = 0;
    std::uint32_t pc_rdata = 0;
    std::uint32_t pc_wdata = 0;
    std::uint32_t mem_addr = 0;
};

class RvfiPins {
public:
    /// Nothing if the core has none. Throws InputError if it has only some, or of other widths.
    static std::optional<RvfiPins> find(const RtlDescription& description, Wiring& wiring);

    [[nodiscard]] bool valid() const { return pins_.front().high(); }
    [[nodiscard]] RvfiRecord record() const;

private:
    using Signals = std::array<Signal, sizeof(RvfiRecord) / sizeof(std::uint32_t)>;

    explicit RvfiPins(const Signals& pins) : pins_{pins} {}

    Signals pins_;
};

/// The inputs for the software, timer and external interrupts. Levels are the bits of `mip`.
class InterruptPins {
public:
    /// The description must outlive it. Throws InputError.
    InterruptPins(const RtlDescription& description, Wiring& wiring);

    void drive(std::uint32_t levels) const;

    /// The lines that have an input.
    [[nodiscard]] std::uint32_t wired() const { return wired_; }

    /// For firmware that has enabled one of these lines, which have no input.
    [[nodiscard]] InputError lacks(std::uint32_t lines) const;

private:
    void add(std::size_t line, const Signal& pin, unsigned board_line);
    void add_named(const RtlDescription::Interrupt& given, Wiring& wiring);

    const RtlDescription& description_;
    std::array<Signal, 3> pins_;
    std::uint32_t wired_ = 0;
    std::vector<std::string> free_inputs_;
};

}  // namespace pqvp::cosim
