#include "cosim/rtl/plugin/signal.h"

#include <cassert>

namespace pqvp::cosim {

Signal::Signal(const abi::Pin& pin, unsigned first, unsigned width)
    : value_{pin.value},
      mask_{low_bits(width)},
      first_{first},
      width_{static_cast<std::uint8_t>(width)},
      storage_{width != pin.width ? Storage::slice
               : width <= 8       ? Storage::byte
               : width <= 16      ? Storage::half
               : width <= 32      ? Storage::word
                                  : Storage::double_word} {
    assert(width >= 1 && width <= 64 && first + width <= pin.width);
}

std::uint64_t Signal::get_other() const {
    if (storage_ != Storage::slice) {
        return storage_ == Storage::half ? as<std::uint16_t>() : as<std::uint64_t>();
    }
    const std::uint8_t* bytes = &as<std::uint8_t>() + first_ / 8;
    std::uint64_t value = *bytes >> (first_ % 8);
    for (unsigned done = 8 - first_ % 8; done < width_; done += 8) {
        value |= std::uint64_t{*++bytes} << done;
    }
    return value & mask_;
}

void Signal::set_other(std::uint64_t value) const {
    if (storage_ == Storage::half) {
        as<std::uint16_t>() = static_cast<std::uint16_t>(value);
    } else if (storage_ == Storage::double_word) {
        as<std::uint64_t>() = value;
    } else {
        std::uint8_t* byte = &as<std::uint8_t>() + first_ / 8;
        const auto merge = [&](std::uint64_t bits, std::uint64_t mask) {
            *byte = static_cast<std::uint8_t>((*byte & ~mask) | bits);
            ++byte;
        };
        merge(value << (first_ % 8), mask_ << (first_ % 8));
        for (unsigned done = 8 - first_ % 8; done < width_; done += 8) {
            merge(value >> done, mask_ >> done);
        }
    }
}

}  // namespace pqvp::cosim
