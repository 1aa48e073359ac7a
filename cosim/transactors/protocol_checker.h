#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <systemc>
#include <tlm>

namespace pqvp::cosim {

/// Sits in a TLM-2.0 connection, and reports each rule of the base protocol that either side
/// breaks. It refuses DMI, and is a stranger to both sides, so all traffic passes through it.
class ProtocolChecker final : public sc_core::sc_module,
                              private tlm::tlm_fw_transport_if<>,
                              private tlm::tlm_bw_transport_if<> {
public:
    using Report = std::function<void(std::string_view rule)>;

    tlm::tlm_target_socket<> from_initiator{"from_initiator"};
    tlm::tlm_initiator_socket<> to_target{"to_target"};

    ProtocolChecker(const sc_core::sc_module_name& name, Report report);

    [[nodiscard]] std::uint64_t transactions() const { return transactions_; }

private:
    using Payload = tlm::tlm_generic_payload;

    /// Of a non-blocking transaction.
    struct Progress {
        tlm::tlm_phase phase;
        sc_core::sc_time time;
    };

    void b_transport(Payload& payload, sc_core::sc_time& delay) override;
    tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    unsigned transport_dbg(Payload& payload) override;
    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& grant) override;
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override;

    void check_request(const Payload& payload);
    void enter(const Payload& payload, const tlm::tlm_phase& phase, const sc_core::sc_time& delay);
    void follow_return(const Payload& payload, tlm::tlm_sync_enum status,
                       const tlm::tlm_phase& phase, const sc_core::sc_time& delay);
    void require(bool holds, std::string_view rule) const;

    Report report_;
    std::map<const Payload*, Progress> open_;
    std::uint64_t transactions_ = 0;
};

}  // namespace pqvp::cosim
