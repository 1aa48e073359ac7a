#pragma once

#include <systemc>
#include <tlm>

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "models/common/clock.h"
#include "models/common/run_control.h"

namespace pqvp::platform {

/// How a run ends when a user's model reports an error or throws.
Verdict model_failure(std::string_view model, const std::exception& error);

/// Stands between the bus and a user's target. It speaks non-blocking transport to a target that
/// has no other, and ends the run if the target throws or never answers.
class TargetAdapter final : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<TargetAdapter> from_bus{"from_bus"};
    tlm_utils::simple_initiator_socket<TargetAdapter> to_model{"to_model"};

    struct Setup {
        std::string model;
        bool is_nonblocking;
        Cycle max_cycles;
    };

    SC_HAS_PROCESS(TargetAdapter);
    TargetAdapter(const sc_core::sc_module_name& name, const models::Clock& clock,
                  models::RunControl& control, Setup setup);

private:
    using Payload = tlm::tlm_generic_payload;

    void b_transport(Payload& payload, sc_core::sc_time& delay);
    unsigned transport_dbg(Payload& payload) { return to_model->transport_dbg(payload); }
    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& grant) {
        return to_model->get_direct_mem_ptr(payload, grant);
    }
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) {
        from_bus->invalidate_direct_mem_ptr(first, last);
    }
    tlm::tlm_sync_enum forward(Payload& payload, tlm::tlm_phase& phase, sc_core::sc_time& delay) {
        return to_model->nb_transport_fw(payload, phase, delay);
    }
    tlm::tlm_sync_enum backward(Payload& payload, tlm::tlm_phase& phase, sc_core::sc_time& delay) {
        return converter_->nb_transport_bw(payload, phase, delay);
    }
    void watch();

    // A simple target socket that has only nb_transport turns each b_transport into that.
    tlm_utils::simple_initiator_socket<TargetAdapter> to_converter_{"to_converter"};
    tlm_utils::simple_target_socket<TargetAdapter> converter_{"converter"};

    const models::Clock& clock_;
    models::RunControl& control_;
    Setup setup_;
    unsigned calls_open_ = 0;
    sc_core::sc_event takes_long_;
};

/// Stands between a user's initiator and the bus, and turns non-blocking transport into blocking.
class ManagerAdapter final : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<ManagerAdapter> from_model{"from_model"};
    tlm_utils::simple_initiator_socket<ManagerAdapter> to_bus{"to_bus"};

    explicit ManagerAdapter(const sc_core::sc_module_name& name);

private:
    using Payload = tlm::tlm_generic_payload;

    void b_transport(Payload& payload, sc_core::sc_time& delay) {
        to_bus->b_transport(payload, delay);
    }
    unsigned transport_dbg(Payload& payload) { return to_bus->transport_dbg(payload); }
    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& grant) {
        return to_bus->get_direct_mem_ptr(payload, grant);
    }
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) {
        from_model->invalidate_direct_mem_ptr(first, last);
    }
};

}  // namespace pqvp::platform
