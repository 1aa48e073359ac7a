#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "models/common/agenda.h"
#include "models/common/register_access.h"

namespace pqvp::models {

/// One register of a Peripheral, with the rules of access, so that a route can lead straight to it.
class MappedRegister {
public:
    static constexpr Cycles latency = 2;

    enum class Width : unsigned { byte = 1, word = 4 };

    struct Behaviour {
        /// The content, with no side effect. Without it the register reads as 0.
        std::function<std::uint32_t(Cycle now)> value;
        /// Without it, writes are ignored. Lanes that a write leaves out come from `value`.
        std::function<void(std::uint32_t value, Cycle now)> write;
        /// The side effect of a read, such as emptying a FIFO.
        std::function<void(Cycle now)> after_read;
    };

    MappedRegister(Behaviour behaviour, Agenda& agenda, Width width, std::uint32_t offset);

    [[nodiscard]] std::uint32_t peek(Cycle now) const { return behaviour_.value(now) << shift_; }

    std::uint32_t read(Cycle arrival) {
        if (agenda_.next_due() < arrival || behaviour_.after_read) [[unlikely]] {
            return read_among_edges(arrival);
        }
        return peek(arrival);
    }

    void write(const RegisterAccess& access, Cycle arrival) {
        agenda_.run_before(arrival + 1);
        if (behaviour_.write) {
            behaviour_.write(width_ == Width::byte  ? (access.data >> shift_) & 0xff
                             : access.strobe == 0xf ? access.data
                                                    : access.merged_into(behaviour_.value(arrival)),
                             arrival);
        }
    }

private:
    std::uint32_t read_among_edges(Cycle arrival);

    Behaviour behaviour_;
    Agenda& agenda_;
    Width width_;
    unsigned shift_;  ///< To its lane.
};

}  // namespace pqvp::models
