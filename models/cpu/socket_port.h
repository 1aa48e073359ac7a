#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <systemc>
#include <tlm>

#include "models/common/instruction_fetch.h"
#include "models/common/link.h"
#include "models/cpu/system_port.h"

namespace pqvp::models {

/// The hart's accesses as TLM-2.0 calls.
class SocketPort final : public SystemPort {
public:
    SocketPort(tlm::tlm_initiator_socket<>& socket, Clock& clock)
        : link_{clock, socket}, clock_{clock} {}
    SocketPort(const SocketPort&) = delete;
    SocketPort& operator=(const SocketPort&) = delete;
    ~SocketPort() override { payload_.clear_extension(&fetch_mark_); }  // A fetch may be under way.

    DirectMemory direct_memory(const AddressRange& range) override;
    bool transport(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes,
                   Cycle& now) override;
    bool fetch(std::uint32_t address, std::span<std::uint8_t> bytes, Cycle& now) override;
    RegisterRoute route_to(std::uint32_t address) override;
    bool debug(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes) override;

    void forget_routes() { routes_.fill({}); }

private:
    struct KnownRoute {
        std::uint64_t address = ~std::uint64_t{0};
        RegisterRoute route;
    };

    RegisterRoute ask_for_route(std::uint32_t address);

    Link link_;
    const Clock& clock_;
    InstructionFetch fetch_mark_;
    tlm::tlm_generic_payload payload_;
    std::array<KnownRoute, 256> routes_;
};

}  // namespace pqvp::models
