#pragma once

#include <set>
#include <systemc>
#include <tlm>
#include <vector>

#include <tlm_utils/simple_initiator_socket.h>

#include "models/common/clock.h"
#include "models/common/data_port.h"
#include "models/dma/memory.h"

namespace pqvp::models {

/// The DMA engine's way to memory, for model and RTL: by DMI with its latencies, or where that is
/// refused by b_transport.
class DmaMemorySocket final : public DmaMemory {
public:
    /// To be made inside the module that owns the socket.
    DmaMemorySocket(Clock& clock, DataPort& data_port, std::vector<DmaRange> memories,
                    const char* socket_name = "memory_socket");

    tlm_utils::simple_initiator_socket<DmaMemorySocket> socket;

    /// The body of a thread, for an owner that can wait for memory. An edge must not block, so each
    /// b_transport is then made here, at the start of the next cycle. Without such a thread it is
    /// made at the edge, and the target must not wait.
    [[noreturn]] void transport_for_ever();
    void defer_transports() { defers_ = true; }

    std::uint64_t load(std::uint32_t address, unsigned size, Cycle now) override;
    void store(std::uint32_t address, std::uint64_t data, unsigned size, Cycle now) override;
    bool allows_bursts(AddressRange bytes, bool writes) override;

private:
    struct Grant {
        AddressRange range;
        std::uint8_t* cells;
        Cycles latency;

        [[nodiscard]] std::uint8_t* at(std::uint32_t address) const {
            return cells + (address - range.base);
        }
    };

    /// DMI in one direction.
    struct Direct {
        tlm::tlm_command command;
        std::vector<Grant> grants;
        std::set<std::uint32_t> refused;  ///< Memories, by base, that are not to be asked again.
    };

    struct Access {
        std::uint32_t address = 0;
        unsigned size = 0;
        Pending outcome;
    };

    /// Null without DMI.
    const Grant* find(Direct& direct, AddressRange bytes);
    const Grant* ask(Direct& direct, AddressRange bytes);
    std::uint64_t issue(const Access& access, Cycle now);
    Pending transport(const Access& access, sc_core::sc_time delay);
    void report_write(std::uint32_t address, unsigned size) const;
    void invalidate_dmi(sc_dt::uint64 first, sc_dt::uint64 last);

    Clock& clock_;
    DataPort& data_port_;
    Direct reads_{tlm::TLM_READ_COMMAND};
    Direct writes_{tlm::TLM_WRITE_COMMAND};
    bool defers_ = false;
    Access deferred_;
    sc_core::sc_event issued_;
};

}  // namespace pqvp::models
