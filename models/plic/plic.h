#pragma once

#include <array>
#include <deque>

#include "models/common/interrupt_ports.h"
#include "models/common/peripheral.h"
#include "models/regs/layout.h"

namespace pqvp::models {

/// The interrupt controller, with one context: machine mode. A source that is high in some cycle
/// is pending in that same cycle, unless it is being served.
class Plic final : public Peripheral {
public:
    static constexpr unsigned sources = 96;  ///< Counting 0, which means none.
    static constexpr std::uint32_t window_size = 0x60'0000;
    static constexpr std::uint32_t base_address = 0x0c00'0000;
    static constexpr std::uint32_t claim_offset = 0x20'0004;
    static const regs::Layout layout;

    InterruptOutput irq{"irq", clock()};

    Plic(const sc_core::sc_module_name& name, Clock& clock);

    [[nodiscard]] InterruptInput& input(unsigned source) { return inputs_.at(source); }

    /// At the edge of `now`.
    void reset(Cycle now);

private:
    /// One bit for each source.
    using SourceSet = std::array<std::uint32_t, sources / 32>;

    InterruptLine::Listener listener_for(unsigned source);
    Register setting(std::uint32_t& variable, std::uint32_t writable);
    [[nodiscard]] unsigned most_urgent() const;
    void claim(Cycle now);
    void complete(std::uint32_t source, Cycle now);
    void update(Cycle from);

    std::deque<InterruptInput> inputs_;
    std::array<std::uint32_t, sources> priority_{};
    std::uint32_t threshold_ = 0;
    SourceSet enabled_{};
    SourceSet high_{};
    SourceSet pending_{};
    SourceSet in_service_{};
    unsigned last_read_ = 0;  ///< From the claim register. A newer request must not change it.
};

}  // namespace pqvp::models
