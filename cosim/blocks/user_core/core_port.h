#pragma once

#include <memory>
#include <vector>

#include "cosim/blocks/user_core/boot_code.h"
#include "cosim/blocks/user_core/bus_log.h"
#include "cosim/transactors/bus_responder.h"

namespace pqvp::cosim {

/// What the ports of one core share.
struct CoreBus {
    models::Machine& machine;
    std::vector<models::AddressRange> byte_devices;  ///< Those with a register in each byte.
    BootCode boot;
    BusLog* log = nullptr;  ///< Null without lockstep.
    Cycle now = 0;
    Cycle busy_until = 0;  ///< The last cycle with news for the core, which may lie ahead.
    unsigned errors_in_a_row = 0;
};

/// The memories and devices behind one bus port of a user's core. A memory answers in the next
/// cycle, plus its wait states, and a device takes as long as it does for our own core.
class CorePort final : private BusTarget {
public:
    /// Of two ports, the one that asks first is for fetches.
    CorePort(const BusPort& port, CoreBus& bus, bool is_alone);

    [[nodiscard]] BusResponder& responder() const { return *responder_; }

private:
    using Word = std::uint32_t;

    std::optional<BusResponse> serve(const BusRequest& request) override;
    void begin(const BusRequest& request);
    void access_word(bool is_write, WordAccess& access);
    bool access_bytes(bool is_write, WordAccess& access, bool is_memory);
    bool access_run(bool is_write, WordAccess& access, unsigned first, unsigned size,
                    bool is_memory);
    void follow_unchecked(bool is_write, const WordAccess& access);

    CoreBus& bus_;
    models::Machine& machine_ = bus_.machine;
    bool is_alone_;
    bool only_fetches_ = false;
    bool gives_first_fetch_ = false;
    std::optional<BusResponse> response_;
    Cycle answered_ = 0;  ///< The cycle in which the pins show `response_`.
    std::unique_ptr<BusResponder> responder_;
};

}  // namespace pqvp::cosim
