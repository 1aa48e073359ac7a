#pragma once

#include <cstdint>
#include <functional>

#include "models/common/run_control.h"
#include "models/regs/layout.h"

namespace pqvp::models {

/// The high voltage on the cells of a non-volatile memory.
struct Pulse {
    enum class Kind { none, program, erase };

    Kind kind = Kind::none;
    std::uint32_t address = 0;
    std::uint32_t data = 0;

    bool operator==(const Pulse&) const = default;
};

/// The logic of a small device, with no SystemC. Between writes, all that it shows is a function of
/// the cycle. So it needs no clock, and can run beside its RTL to check it.
class Controller {
public:
    static constexpr std::uint32_t window_size = 0x1000;

    /// A device leaves alone those that it has no pin for.
    struct Outputs {
        bool irq = false;
        bool requests_reset = false;
        Pulse pulse;
        std::uint32_t hidden_regions = 0;

        bool operator==(const Outputs&) const = default;
    };

    /// What the pins are wired to. It gets their new levels, and the first cycle that has them.
    using Wiring = std::function<void(const Outputs& outputs, Cycle from)>;

    virtual ~Controller() = default;

    [[nodiscard]] virtual const regs::Layout& layout() const = 0;

    /// `offset` is that of a register in layout().
    [[nodiscard]] virtual std::uint32_t read(std::uint32_t offset, Cycle now) const = 0;

    /// It takes effect at the edge that ends cycle `now`.
    virtual void write(std::uint32_t offset, std::uint32_t value, Cycle now) = 0;

    virtual void reset(ResetCause cause) = 0;

    [[nodiscard]] virtual Outputs outputs(Cycle now) const = 0;

    /// The first cycle after `now` in which the outputs change by themselves, or `never`.
    [[nodiscard]] virtual Cycle next_change(Cycle now) const = 0;
};

}  // namespace pqvp::models
