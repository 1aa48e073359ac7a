#pragma once

#include <deque>
#include <functional>
#include <systemc>
#include <unordered_map>

#include <tlm_utils/simple_initiator_socket.h>

#include "base/bytes.h"
#include "models/common/link.h"
#include "models/common/register_port.h"

namespace pqvp::platform {

/// Shows all that crosses the ports of a user's block, be it model or RTL. It takes no time, and
/// refuses DMI, which would go unseen.
class BlockTap final : public sc_core::sc_module, private models::RegisterPort {
public:
    /// Adjacent bytes of one 32-bit word.
    struct Transfer {
        bool is_write;
        bool ok;
        std::uint32_t address;  ///< Of a register, its offset.
        unsigned size;
        std::uint32_t data;  ///< 0 for a read that has failed.
        Cycle cycle;         ///< In which it arrived.
    };
    using Listener = std::function<void(const Transfer&)>;

    /// The managers of a block that `is_alone` reach a memory of its own, and not the board.
    BlockTap(const sc_core::sc_module_name& name, models::Clock& clock, bool is_alone)
        : sc_module{name}, clock_{clock}, is_alone_{is_alone} {}

    // Each of these gives what takes the place of its argument.
    models::TargetSocket& watch_target(models::TargetSocket& socket);
    models::InitiatorSocket& watch_manager(models::InitiatorSocket& socket);
    models::RegisterPort& watch_port(models::RegisterPort& port);

    /// For a thread that takes the place of firmware. It returns when the access has ended.
    void access(bool is_write, std::uint32_t offset, unsigned size, std::uint32_t data);

    Listener on_access;
    Listener on_store;  ///< By the block.
    std::function<void(unsigned source, bool level, Cycle from)> on_interrupt;

private:
    using Payload = tlm::tlm_generic_payload;

    struct Passage : sc_core::sc_module {
        Passage(const sc_core::sc_module_name& name, BlockTap& owner, bool leaves_block);

        void b_transport(Payload& payload, sc_core::sc_time& delay);
        unsigned transport_dbg(Payload& payload) { return link.transport_dbg(payload); }

        BlockTap& tap;
        bool is_managers;
        models::OwnSocket<Passage> in{"in"};
        tlm_utils::simple_initiator_socket<Passage> out{"out"};
        models::Link link{tap.clock_, out};
    };

    void request(const models::RegisterAccess& access, Cycle now) override;
    std::optional<models::RegisterReply> reply(Cycle now) override;
    void serve_from_own_memory(Payload& payload);

    models::Clock& clock_;
    bool is_alone_;
    std::deque<Passage> passages_;
    Passage* to_registers_ = nullptr;
    models::RegisterPort* port_ = nullptr;
    Transfer requested_{};  ///< Of `port_`.
    std::unordered_map<std::uint32_t, std::uint8_t> own_memory_;
};

}  // namespace pqvp::platform
