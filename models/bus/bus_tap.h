#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <systemc>
#include <tlm>
#include <vector>

#include "models/common/clock.h"
#include "models/common/route_request.h"

namespace pqvp::models {

/// Sits between an initiator and the bus, adds no time, and sees the accesses that pass.
class BusTap final : public sc_core::sc_module,
                     private tlm::tlm_fw_transport_if<>,
                     private tlm::tlm_bw_transport_if<>,
                     private RegisterRoute::Witness {
public:
    struct Access {
        std::uint32_t address = 0;
        std::uint32_t data = 0;  ///< The first four bytes.
        bool is_write = false;
        bool ok = false;
    };

    tlm::tlm_target_socket<> from_initiator{"from_initiator"};
    tlm::tlm_initiator_socket<> to_bus{"to_bus"};

    BusTap(const sc_core::sc_module_name& name, const Clock& clock);

    /// The latest few accesses, oldest first.
    [[nodiscard]] std::vector<Access> recent() const;

    /// How many accesses have passed, and how long they took in all.
    [[nodiscard]] std::uint64_t count() const { return count_; }
    [[nodiscard]] Cycles cycles() const { return cycles_; }

    /// Calls `listener` after each access to an address from `first` to `last`. There is one.
    void listen(std::uint32_t first, std::uint32_t last,
                std::function<void(const Access&)> listener);

private:
    void witness(bool is_write, std::uint32_t address, std::uint32_t data, bool ok,
                 Cycles duration) override;
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant) override;
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override;
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;

    const Clock& clock_;
    std::array<Access, 8> ring_{};
    std::uint64_t count_ = 0;
    Cycles cycles_ = 0;
    std::uint32_t first_heard_ = 1;
    std::uint32_t last_heard_ = 0;
    std::function<void(const Access&)> listener_;
};

}  // namespace pqvp::models
