#pragma once

#include "models/common/register_access.h"
#include "models/regs/accelerator_regs.h"

namespace pqvp::models {

/// What an access asks of a block through CONTROL. Zeroize goes before abort, and both before
/// start.
struct ControlRequest {
    bool start = false;
    bool stop = false;  ///< Abort or zeroize: either ends a running command.
    bool zeroize = false;
    bool acknowledge = false;

    static constexpr ControlRequest of(const RegisterAccess& access) {
        namespace field = regs::accelerator::field;
        if (!access.is_write || access.word_offset() != regs::accelerator::offset::control) {
            return {};
        }
        const std::uint32_t bits = access.merged_into(0);
        const bool zeroize = field::control_zeroize.get(bits) != 0;
        const bool stop = zeroize || field::control_abort.get(bits) != 0;
        return {.start = !stop && field::control_start.get(bits) != 0,
                .stop = stop,
                .zeroize = zeroize,
                .acknowledge = field::control_acknowledge.get(bits) != 0};
    }

    /// Whether it makes an idle block busy.
    [[nodiscard]] constexpr bool begins_operation() const { return start || zeroize; }
};

}  // namespace pqvp::models
