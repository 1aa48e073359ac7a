#pragma once

#include <map>

#include "cosim/check/block_type.h"
#include "cosim/check/operation.h"
#include "models/cpu/device_log.h"
#include "platform/debug/dma_checks.h"
#include "platform/soc/address_map.h"

namespace pqvp::platform {

/// Watches the hart's accesses to the accelerators, the DMA engine and the PLIC, and warns of the
/// mistakes that drivers make.
class DriverChecks {
public:
    DriverChecks(Soc& soc, Warnings& warnings);

    /// Looks for what the firmware has left undone, once the run has ended.
    void conclude();

private:
    using Access = models::DeviceLog::Access;

    /// What is at an address.
    struct Place {
        std::uint32_t address = 0;
        const Window* window = nullptr;  ///< Null if it is not checked.
        const regs::Register* known = nullptr;
        bool is_accelerator = false;
    };

    [[nodiscard]] Place place_of(std::uint32_t address) const;
    void on_access(const Access& access);
    void check_register(const Place& place, const Access& access);
    void check_accelerator(const Window& window, const Access& access);
    void check_refusal(const cosim::BlockSetup& setup, const cosim::Operation& operation);
    void follow_claims(const Access& access);
    void check_interrupt_storm();

    Soc& soc_;
    std::uint32_t claim_address_;
    Warnings& warnings_;
    DmaChecks dma_;

    /// By address modulo a prime, which spreads the windows.
    std::array<Place, 251> recent_places_{place_of(0)};
    Cycle last_start_ = 0;  ///< Of any accelerator.
    std::uint64_t reads_in_a_row_ = 0;
    std::map<std::uint32_t, std::uint32_t> claimed_at_;  ///< By source, the instruction's address.
};

}  // namespace pqvp::platform
