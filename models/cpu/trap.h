#pragma once

#include <cstdint>
#include <string_view>

namespace pqvp::models {

/// The values of `mcause`.
enum class Cause : std::uint32_t {
    fetch_misaligned = 0,
    fetch_fault = 1,
    illegal_instruction = 2,
    breakpoint = 3,
    load_misaligned = 4,
    load_fault = 5,
    store_misaligned = 6,
    store_fault = 7,
    user_environment_call = 8,
    environment_call = 11,
    software_interrupt = 0x8000'0003,
    timer_interrupt = 0x8000'0007,
    external_interrupt = 0x8000'000b,
};

/// The hart's interrupt inputs, as bit numbers in `mip`.
enum class Interrupt : unsigned { software = 3, timer = 7, external = 11 };

constexpr bool is_interrupt(Cause cause) {
    return static_cast<std::uint32_t>(cause) >> 31 != 0;
}

/// Such as "load access fault".
std::string_view to_string(Cause cause);

struct Trap {
    Cause cause = Cause::illegal_instruction;
    std::uint32_t pc = 0;     ///< For `mepc`.
    std::uint32_t value = 0;  ///< For `mtval`.

    bool operator==(const Trap&) const = default;
};

}  // namespace pqvp::models
