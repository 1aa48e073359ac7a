#pragma once

#include <deque>
#include <systemc>
#include <tlm>

#include "models/accelerator/stream.h"
#include "models/common/clock.h"

namespace pqvp::models {

/// One stream of an accelerator as a base-protocol target. A payload is a burst: a write for the
/// input, a read for the output. Its address does not count.
///
/// A burst is on offer from the cycle of its request, and moves at the block's pace. Its response
/// comes at the end of the cycle in which its last beat has moved.
class StreamTarget final : public tlm::tlm_fw_transport_if<> {
public:
    using Socket =
        tlm::tlm_target_socket<32, tlm::tlm_base_protocol_types, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;

    StreamTarget(Socket& socket, tlm::tlm_command command, Clock& clock, StreamLink& link);

    /// The fast way, for an initiator of ours that finds this behind its socket.
    [[nodiscard]] StreamLink& link() const { return link_; }
    [[nodiscard]] tlm::tlm_command command() const { return command_; }

    /// The first cycle in which a burst is on offer, or `never`.
    [[nodiscard]] Cycle ready_at() const { return bursts_.empty() ? never : bursts_.front().from; }

    /// The next beat of a write.
    [[nodiscard]] Beat front() const;

    void pop();                   ///< The block has taken front().
    void push(const Beat& beat);  ///< The block has given a beat to a read.

    /// At the edge of `now`, responds to the bursts that have ended. Gives the next edge with such
    /// work.
    Cycle respond(Cycle now);

private:
    struct Request {
        tlm::tlm_generic_payload* payload;
        Cycle from;
        sc_core::sc_event* caller = nullptr;  ///< Wakes a b_transport.
        unsigned moved = 0;
    };

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& refused) override;
    unsigned transport_dbg(tlm::tlm_generic_payload& /*payload*/) override { return 0; }

    [[nodiscard]] tlm::tlm_response_status refusal(const tlm::tlm_generic_payload& payload) const;
    void accept(const Request& request);
    void end_front(tlm::tlm_response_status status);

    Socket& socket_;
    tlm::tlm_command command_;
    Clock& clock_;
    StreamLink& link_;
    sc_core::sc_event after_call_;  ///< Keeps a leader from passing what a stranger has scheduled.
    std::deque<Request> bursts_;
    std::deque<Request> ended_;
    tlm::tlm_generic_payload* responding_ = nullptr;  ///< From BEGIN_RESP to END_RESP.
};

}  // namespace pqvp::models
