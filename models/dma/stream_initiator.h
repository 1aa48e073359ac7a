#pragma once

#include <deque>
#include <optional>
#include <systemc>
#include <tlm>
#include <vector>

#include "models/accelerator/stream.h"
#include "models/common/clock.h"
#include "models/slot/stream_extension.h"

namespace pqvp::models {

/// The DMA engine's end of one stream, the standard way: a transaction for each beat, by
/// nb_transport. BEGIN_REQ is the engine's valid or ready, and BEGIN_RESP ends the cycle in which
/// the beat has moved.
class StreamInitiator final : private tlm::tlm_bw_transport_if<>, private tlm::tlm_mm_interface {
public:
    using Socket = tlm::tlm_initiator_socket<32>;

    /// A write carries what `link` offers, and a read what it accepts.
    StreamInitiator(Socket& socket, tlm::tlm_command command, Clock& clock, StreamLink& link);

    /// Enters on the link the beat that moves at the edge of `now`.
    void before_edge(Cycle now);

    /// Makes or withdraws the request for the cycle after `now`.
    void after_edge(Cycle now);

private:
    struct Transaction : tlm::tlm_generic_payload {
        std::array<std::uint8_t, Beat::max_size> bytes{};
    };

    tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    void invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) override {}
    void free(tlm::tlm_generic_payload* payload) override;

    Transaction& prepare(tlm::tlm_command command, const Beat& beat);
    void send(Transaction& transaction);
    void take_response(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay);

    Socket& socket_;
    tlm::tlm_command command_;
    Clock& clock_;
    StreamLink& link_;
    sc_core::sc_event after_call_;  ///< Keeps a leader from passing what a stranger has scheduled.
    std::deque<Transaction> transactions_;
    std::vector<Transaction*> unused_;

    Cycle next_edge_ = 0;                      ///< The first that the engine has not had.
    Cycle next_request_ = 0;                   ///< `never` from BEGIN_REQ to END_REQ.
    const Transaction* requesting_ = nullptr;  ///< The latest that was sent.
    const Transaction* awaited_ = nullptr;     ///< The one whose beat the engine still wants.
    Cycle moves_at_ = never;                   ///< The edge of its beat, once it has been answered.
    Beat beat_;
};

}  // namespace pqvp::models
