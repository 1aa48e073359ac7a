#pragma once

#include <cstdint>

#include "base/arithmetic.h"
#include "cosim/rtl/plugin/abi.h"

namespace pqvp::cosim {

/// Up to 64 bits of a pin, whose width is known only at run time. It is a handle, like a pointer.
class Signal {
public:
    /// A signal that the design lacks. It reads as `value`, and a write to it is lost.
    explicit Signal(std::uint64_t value = 0) : flipped_{value} {}

    explicit Signal(const abi::Pin& pin) : Signal{pin, 0, pin.width} {}

    /// `first` counts from the pin's lowest bit.
    Signal(const abi::Pin& pin, unsigned first, unsigned width);

    /// The same bits, active low.
    [[nodiscard]] Signal inverted() const {
        Signal other = *this;
        other.flipped_ ^= mask_;
        return other;
    }

    [[nodiscard]] bool exists() const { return width_ != 0; }
    [[nodiscard]] unsigned width() const { return width_; }

    [[nodiscard]] std::uint64_t get() const {
        return flipped_ ^ (storage_ == Storage::byte   ? as<std::uint8_t>()
                           : storage_ == Storage::word ? as<std::uint32_t>()
                           : storage_ == Storage::none ? 0
                                                       : get_other());
    }
    [[nodiscard]] bool high() const { return get() != 0; }

    /// Bits above its width are dropped.
    void set(std::uint64_t value) const {
        value = (value ^ flipped_) & mask_;
        if (storage_ == Storage::byte) {
            as<std::uint8_t>() = static_cast<std::uint8_t>(value);
        } else if (storage_ == Storage::word) {
            as<std::uint32_t>() = static_cast<std::uint32_t>(value);
        } else if (storage_ != Storage::none) {
            set_other(value);
        }
    }

private:
    enum class Storage : std::uint8_t { none, byte, half, word, double_word, slice };

    template <typename T>
    [[nodiscard]] T& as() const {
        return *static_cast<T*>(value_);
    }
    [[nodiscard]] std::uint64_t get_other() const;
    void set_other(std::uint64_t value) const;

    void* value_ = nullptr;
    std::uint64_t mask_ = 0;
    std::uint64_t flipped_ = 0;
    unsigned first_ = 0;
    std::uint8_t width_ = 0;
    Storage storage_ = Storage::none;
};

}  // namespace pqvp::cosim
