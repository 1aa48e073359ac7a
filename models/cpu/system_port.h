#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/bytes.h"
#include "models/common/cycle.h"
#include "models/common/register_access.h"
#include "models/cpu/observers.h"

namespace pqvp::models {

/// The hart's way out to the SoC. Cpu puts a TLM socket behind it.
class SystemPort {
public:
    struct DirectMemory {
        std::uint8_t* bytes = nullptr;  ///< Null if direct access is refused.
        bool writable = false;
    };

    virtual ~SystemPort() = default;

    virtual DirectMemory direct_memory(const AddressRange& range) = 0;

    /// An access that leaves the hart in cycle `now`, which moves past its response.
    /// False on a bus error.
    virtual bool transport(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes,
                           Cycle& now) = 0;

    /// The same for an aligned value of 1, 2 or 4 bytes, which a port can pass on faster.
    virtual RegisterReply transport_value(bool is_write, std::uint32_t address, unsigned size,
                                          std::uint32_t value, Cycle& now) {
        std::array<std::uint8_t, sizeof value> word{};
        const std::span bytes{word.data(), size};
        store_little_endian(bytes, value);
        const bool ok = transport(is_write, address, bytes, now);
        return {ok, static_cast<std::uint32_t>(load_little_endian(bytes))};
    }

    /// An access that takes no time and has no side effect. False unless every byte moved.
    virtual bool debug(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes) = 0;
};

}  // namespace pqvp::models
