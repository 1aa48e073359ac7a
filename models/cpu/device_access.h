#pragma once

#include <array>
#include <cstdint>

#include "base/arithmetic.h"
#include "base/bytes.h"
#include "models/cpu/system_port.h"

namespace pqvp::models {

/// An aligned load or store of 1, 2 or 4 bytes that goes to a device. It finds its way once, and
/// can be repeated until direct access is invalidated.
class DeviceAccess {
public:
    DeviceAccess(SystemPort& port, bool is_write, std::uint32_t address, unsigned size)
        : port_{&port},
          route_{port.route_to(address)},
          access_{.is_write = is_write,
                  .offset = route_.offset,
                  .strobe = static_cast<std::uint8_t>(low_bits(size) << address % 4)},
          address_{address},
          size_{size},
          shift_{8 * (address % 4)},
          mask_{static_cast<std::uint32_t>(low_bits(8 * size))} {}

    [[nodiscard]] std::uint32_t address() const { return address_; }

    /// The access leaves the hart in cycle `now`, which moves past its response.
    [[gnu::always_inline]] RegisterReply perform(std::uint32_t stored, Cycle& now) {
        stored &= mask_;
        if (route_.target == nullptr) [[unlikely]] {
            return transport(stored, now);
        }
        Cycle answered = now + route_.request_latency;
        access_.data = stored << shift_;
        RegisterReply reply = route_.target->transfer(access_, answered);
        answered += route_.response_latency;

        reply.data = access_.is_write ? stored : reply.data >> shift_ & mask_;
        port_->device_log.add(access_.is_write, address_, reply.data, reply.ok, answered - now);
        now = answered;
        return reply;
    }

private:
    RegisterReply transport(std::uint32_t stored, Cycle& now) {
        std::array<std::uint8_t, sizeof stored> word{};
        const std::span bytes{word.data(), size_};
        store_little_endian(bytes, stored);
        const Cycle start = now;
        const bool ok = port_->transport(access_.is_write, address_, bytes, now);
        const auto data = static_cast<std::uint32_t>(load_little_endian(bytes));
        port_->device_log.add(access_.is_write, address_, data, ok, now - start);
        return {ok, data};
    }

    SystemPort* port_;
    RegisterRoute route_;
    RegisterAccess access_;
    std::uint32_t address_;
    unsigned size_;
    unsigned shift_;
    std::uint32_t mask_;
};

}  // namespace pqvp::models
