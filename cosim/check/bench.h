#pragma once

#include <optional>

#include "cosim/check/monitor.h"
#include "cosim/check/stimulus.h"

namespace pqvp::cosim {

/// Drives one block, model or RTL, with no SoC around it.
class Bench final : private Monitor::Listener {
public:
    Bench(const regs::Layout& layout, models::BlockCore& core);

    /// Runs the request to its end, or to a fault. A block that takes more than the request holds
    /// is fed random beats as it asks for them. One that it leaves stays on offer until the next
    /// request. The result is valid until the next call.
    const Operation& run(const Request& request);

    /// A command with no stall.
    template <typename Arguments>
    const Operation& run(const Arguments& arguments, ByteView input) {
        return run(
            {.command = models::Command::from(arguments), .input = {input.begin(), input.end()}});
    }

    /// One register access, on the idle block.
    std::uint32_t access(const models::RegisterAccess& access);

    [[nodiscard]] Cycle now() const { return now_; }

    /// Set once the block has broken a protocol, or hangs. The bench is of no more use then.
    [[nodiscard]] const std::optional<Finding>& fault() const { return fault_; }

private:
    void on_operation(const Operation& operation) override { result_ = &operation; }
    void on_fault(const Operation& operation, const Finding& finding) override;

    void begin(const Request& request);
    void reset();
    void step();
    Cycle drive_streams();
    models::Beat input_beat(std::uint64_t index);

    models::BlockCore& core_;
    Monitor monitor_;
    Random filler_{0};
    Cycle now_ = 0;
    models::PortInputs inputs_;
    std::optional<models::RegisterReply> reply_;

    const Request* request_ = nullptr;
    std::span<const Stall> input_stalls_;  ///< Those still to come.
    std::span<const Stall> output_stalls_;

    const Operation* result_ = nullptr;
    std::optional<Finding> fault_;
};

}  // namespace pqvp::cosim
