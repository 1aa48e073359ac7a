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
          mapped_latency_{route_.request_latency + MappedRegister::latency +
                          route_.response_latency},
          address_{address},
          size_{size},
          shift_{8 * (address % 4)},
          mask_{static_cast<std::uint32_t>(low_bits(8 * size))} {}

    [[nodiscard]] std::uint32_t address() const { return address_; }

    /// The access leaves the hart in cycle `now`, which moves past its response.
    [[gnu::always_inline]] RegisterReply perform(std::uint32_t stored, Cycle& now) {
        const auto [reply, latency] =
            access_.is_write ? perform_as<true>(stored, now) : perform_as<false>(0, now);
        now += latency;
        return reply;
    }

    struct Outcome {
        RegisterReply reply;
        Cycles latency;
    };

    /// The same for a caller that knows its direction.
    template <bool is_write>
    [[gnu::always_inline]] Outcome perform_as(std::uint32_t stored, Cycle start) {
        if (is_mapped()) {
            return {{.data = perform_mapped<is_write>(stored, start)}, mapped_latency()};
        }
        stored &= mask_;
        if (route_.target == nullptr) [[unlikely]] {
            return transport(stored, start);
        }
        if constexpr (is_write) {
            access_.data = stored << shift_;
        }
        Cycle answered = start + route_.request_latency;
        const auto [ok, lanes] = route_.target->transfer(access_, answered);
        const Cycles latency = answered + route_.response_latency - start;

        const std::uint32_t data = is_write ? stored : lanes >> shift_ & mask_;
        port_->device_log.add(is_write, address_, data, ok, latency);
        return {{ok, data}, latency};
    }

    /// Whether it goes to a MappedRegister, and so cannot fail, and always takes as long.
    [[nodiscard]] bool is_mapped() const { return route_.mapped != nullptr; }
    [[nodiscard]] Cycles mapped_latency() const { return mapped_latency_; }

    template <bool is_write>
    [[gnu::always_inline]] std::uint32_t perform_mapped(std::uint32_t stored, Cycle start) {
        const Cycle arrival = start + route_.request_latency;
        std::uint32_t data = stored & mask_;
        if constexpr (is_write) {
            route_.mapped->write({true, access_.offset, data << shift_, access_.strobe}, arrival);
        } else {
            data = route_.mapped->read(arrival) >> shift_ & mask_;
        }
        port_->device_log.add(is_write, address_, data, true, mapped_latency_);
        return data;
    }

private:
    [[gnu::noinline]] Outcome transport(std::uint32_t stored, Cycle start) {
        std::array<std::uint8_t, sizeof stored> word{};
        const std::span bytes{word.data(), size_};
        store_little_endian(bytes, stored);
        Cycle now = start;
        const bool ok = port_->transport(access_.is_write, address_, bytes, now);
        const auto data = static_cast<std::uint32_t>(load_little_endian(bytes));
        port_->device_log.add(access_.is_write, address_, data, ok, now - start);
        return {{ok, data}, now - start};
    }

    SystemPort* port_;
    RegisterRoute route_;
    RegisterAccess access_;
    Cycles mapped_latency_;
    std::uint32_t address_;
    unsigned size_;
    unsigned shift_;
    std::uint32_t mask_;
};

}  // namespace pqvp::models
