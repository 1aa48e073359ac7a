#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <utility>

#include "models/cpu/device_access.h"
#include "models/cpu/machine.h"

namespace pqvp::models::jit {

/// Of the value of a load that extends it, or else 0.
constexpr std::uint32_t sign_bit_of(Op op) {
    return op == Op::lb ? 0x80 : op == Op::lh ? 0x8000 : 0;
}

/// A load or a store in translated code that has been seen to reach a device.
struct DeviceSite {
    Machine& machine;  ///< Translated code knows the site, so this is one load away.
    std::uint32_t pc;
    Instruction instruction;
    Pipeline pipeline;          ///< After it.
    std::int64_t unspent;       ///< What the block has paid from the instruction's issue on.
    std::int64_t prepaid_wait;  ///< The part of that for the wait states of plain memory.
    std::uint32_t sign_bit = sign_bit_of(instruction.op);
    std::optional<DeviceAccess> access;    ///< The latest.
    std::uint64_t mapped_address = never;  ///< Of that one, if it is_mapped().
    Cycles latency = never;                ///< Of that one.
    std::int64_t extra_cost = 0;           ///< What that latency costs beyond `prepaid_wait`.
};

/// Runs such instructions for translated code, which then need not be left for each of them.
class DeviceCalls {
public:
    explicit DeviceCalls(Machine& machine) : machine_{machine} {}

    /// Before a visit with this budget, which must end by cycle `horizon`.
    void begin(std::int64_t budget, Cycle horizon) {
        start_ = {machine_.hart.cycle, machine_.hart.retired, budget};
        horizon_ = horizon;
        ended_visit_ = false;
    }

    /// Gives the budget that is left, or a negative number if translated code must be left: before
    /// the instruction, if it is for the interpreter, or else after it; see finish().
    template <bool is_write>
    static std::int64_t call(DeviceCalls* self, DeviceSite* site, std::uint32_t address,
                             std::uint32_t* registers, std::int64_t budget) noexcept;

    /// After the visit. Says whether a call has ended it, and left the hart's pc and counts up to
    /// date. Throws what a call has caught.
    [[nodiscard]] bool finish() {
        machine_.registers_elsewhere = nullptr;
        if (failure_) [[unlikely]] {
            std::rethrow_exception(std::exchange(failure_, nullptr));
        }
        return ended_visit_;
    }

private:
    struct Start {
        Cycle cycle = 0;
        std::uint64_t retired = 0;
        std::int64_t budget = 0;
    };

    template <bool is_write, bool is_mapped>
    std::int64_t perform(DeviceSite& site, std::uint32_t* registers, std::int64_t budget);
    template <bool is_write>
    std::int64_t aim_and_perform(DeviceSite& site, std::uint32_t address, std::uint32_t* registers,
                                 std::int64_t budget) noexcept;
    void note_latency(DeviceSite& site, Cycles latency) const;
    bool aim(DeviceSite& site, std::uint32_t address);
    void end_visit(const DeviceSite& site, bool ok);

    Machine& machine_;
    Start start_;
    Cycle horizon_ = 0;
    bool ended_visit_ = false;
    std::exception_ptr failure_;  ///< It cannot pass through translated code.
};

}  // namespace pqvp::models::jit
