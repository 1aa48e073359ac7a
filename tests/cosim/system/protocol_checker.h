#pragma once

#include <set>
#include <string>
#include <systemc>
#include <tlm>
#include <tuple>

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "base/bytes.h"

namespace pqvp::test {

/// Sits in a TLM-2.0 connection, and notes each rule of the base protocol that either side breaks.
class ProtocolChecker final : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<ProtocolChecker> from_initiator{"from_initiator"};
    tlm_utils::simple_initiator_socket<ProtocolChecker> to_target{"to_target"};

    std::set<std::string> violations;
    unsigned transports = 0;

    explicit ProtocolChecker(const sc_core::sc_module_name& name) : sc_module{name} {
        from_initiator.register_b_transport(this, &ProtocolChecker::b_transport);
        from_initiator.register_transport_dbg(this, &ProtocolChecker::transport_dbg);
        from_initiator.register_get_direct_mem_ptr(this, &ProtocolChecker::get_direct_mem_ptr);
    }

private:
    /// What only the initiator may set.
    static auto attributes(const tlm::tlm_generic_payload& payload) {
        const std::uint8_t* data = payload.get_data_ptr();
        return std::tuple{payload.get_command(),
                          data,
                          payload.get_data_length(),
                          payload.get_streaming_width(),
                          payload.get_byte_enable_ptr(),
                          payload.get_byte_enable_length(),
                          Bytes(data, data + (payload.is_write() ? payload.get_data_length() : 0))};
    }

    void require(bool holds, const char* rule) {
        if (!holds) {
            violations.insert(rule);
        }
    }

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        ++transports;
        require(payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE, "stale response");
        require(!payload.is_dmi_allowed(), "stale DMI hint");
        require(payload.get_data_ptr() != nullptr && payload.get_data_length() != 0, "no data");
        require(payload.get_streaming_width() != 0, "no streaming width");

        const auto before = attributes(payload);
        const sc_core::sc_time start = sc_core::sc_time_stamp() + delay;
        to_target->b_transport(payload, delay);
        require(attributes(payload) == before, "changed attributes");
        require(payload.get_response_status() != tlm::TLM_INCOMPLETE_RESPONSE, "no response");
        require(sc_core::sc_time_stamp() + delay >= start, "time went back");
    }

    unsigned transport_dbg(tlm::tlm_generic_payload& payload) {
        const auto before = attributes(payload);
        const unsigned moved = to_target->transport_dbg(payload);
        require(attributes(payload) == before, "changed attributes");
        require(moved <= payload.get_data_length(), "moved too much");
        return moved;
    }

    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant) {
        require(grant.get_dmi_ptr() == nullptr && grant.is_none_allowed(), "stale DMI descriptor");
        const sc_dt::uint64 address = payload.get_address();
        const bool granted = to_target->get_direct_mem_ptr(payload, grant);
        require(grant.get_start_address() <= address && address <= grant.get_end_address(),
                "DMI range misses the address");
        require(!granted || (grant.get_dmi_ptr() != nullptr && !grant.is_none_allowed()),
                "empty grant");
        return granted;
    }
};

}  // namespace pqvp::test
