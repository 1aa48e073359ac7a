#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "models/common/address_range.h"
#include "models/common/cycle.h"

namespace pqvp::models {

/// The hart's accesses to devices, whichever way they went.
class DeviceLog {
public:
    struct alignas(16) Access {
        std::uint32_t address = 0;
        std::uint32_t data = 0;
        bool is_write = false;
        bool ok = false;
    };

    /// As a struct, these would pass through memory, and stall.
    void add(bool is_write, std::uint32_t address, std::uint32_t data, bool ok, Cycles duration) {
        cycles_ += duration;
        const Access& access = ring_[count_++ % ring_.size()] = {address, data, is_write, ok};
        if (heard_.contains(address, 1)) {
            listener_(access);
        }
    }

    /// The latest few accesses, oldest first.
    [[nodiscard]] std::vector<Access> recent() const {
        std::vector<Access> accesses;
        for (std::uint64_t i = count_ - std::min(count_, ring_.size()); i < count_; ++i) {
            accesses.push_back(ring_[i % ring_.size()]);
        }
        return accesses;
    }

    /// How many accesses there were, and how long they took in all.
    [[nodiscard]] std::uint64_t count() const { return count_; }
    [[nodiscard]] Cycles cycles() const { return cycles_; }

    /// Calls `listener` after each access to an address from `first` to `last`. There is one.
    void listen(std::uint32_t first, std::uint32_t last,
                std::function<void(const Access&)> listener) {
        heard_ = {first, std::uint64_t{last} - first + 1};
        listener_ = std::move(listener);
    }

private:
    std::array<Access, 8> ring_{};
    std::uint64_t count_ = 0;
    Cycles cycles_ = 0;
    AddressRange heard_;
    std::function<void(const Access&)> listener_;
};

}  // namespace pqvp::models
