#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "cosim/blocks/accelerator/handover.h"
#include "cosim/check/auditor.h"
#include "models/common/run_control.h"
#include "models/slot/slot.h"
#include "platform/formats/report/run_result.h"
#include "platform/soc/board.h"
#include "platform/soc/run_options.h"

namespace pqvp::platform {

/// The entry of Checks for operations that the scoreboard has passed.
inline Check golden_operations(std::uint64_t count, std::string if_none = "") {
    return {"operation", "the golden references", count, std::move(if_none)};
}

inline Check rtl_operations(const cosim::BlockSetup& setup, bool audited, std::uint64_t count,
                            std::string if_none = "") {
    const bool has_model = audited && setup.type->make_model && setup.type->make_checker;
    return {setup.name() + " RTL operation", has_model ? "the model" : "the rules of the pins",
            count, std::move(if_none)};
}

/// What surrounds one accelerator in a run: its monitor, and the auditor that ends the run at the
/// first failed check.
class AcceleratorSite final : private cosim::Monitor::Listener {
public:
    using OperationHook = std::function<void(const cosim::Operation&)>;

    std::vector<OperationHook> on_start;
    std::vector<OperationHook> on_end;

    AcceleratorSite(const Instance& instance, const RunOptions& options,
                    models::RunControl& control);

    /// The model or the RTL, as the options say. To be called once.
    std::unique_ptr<models::BlockCore> make_core(cosim::RtlRun& run);

    /// Watches the slot that has that core.
    void occupy(models::Slot& slot) {
        slot_ = &slot;
        slot.observe(monitor_);
    }

    [[nodiscard]] models::Slot& slot() const { return *slot_; }
    [[nodiscard]] cosim::Monitor& monitor() { return monitor_; }

    [[nodiscard]] const cosim::BlockType& type() const { return *auditor_.setup().type; }
    [[nodiscard]] const cosim::BlockSetup& setup() const { return auditor_.setup(); }
    [[nodiscard]] std::uint32_t base() const { return base_; }

    /// The firmware has entered the region of `--rtl-from`.
    void hand_over();

    /// At the edge of `now`. It counts as an operation, unless the block has never had one.
    void reset(Cycle now);

    /// For a run that could not go on: blames the block, if it waits where it should not.
    void audit_stall(Cycle now);

    [[nodiscard]] const std::optional<std::string>& failure() const { return auditor_.failure(); }
    [[nodiscard]] BlockResult result() const;
    [[nodiscard]] Checks checks() const;

private:
    void on_begin(const cosim::Operation& operation) override;
    void on_operation(const cosim::Operation& operation) override;
    void on_long_wait(const cosim::Operation& /*operation*/, Cycle now) override {
        audit_stall(now);
    }
    void on_fault(const cosim::Operation& operation, const cosim::Finding& finding) override;
    [[nodiscard]] bool is_idle_reset(const cosim::Operation& operation) const;
    void end_run_on_failure();

    models::RunControl& control_;
    std::uint32_t base_;
    bool checks_;
    bool hands_over_;
    bool builds_on_first_use_;
    std::uint64_t rtl_operations_ = 0;
    cosim::Auditor auditor_;
    cosim::Monitor monitor_;
    models::Slot* slot_ = nullptr;
    cosim::Handover* handover_ = nullptr;
};

}  // namespace pqvp::platform
