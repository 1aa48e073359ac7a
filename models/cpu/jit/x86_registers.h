#pragma once

#include <asmjit/x86.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

/// Where translated code keeps what. It may use rax and rcx freely.
namespace pqvp::models::jit::host {

namespace x86 = asmjit::x86;

inline constexpr x86::Gpq granule_flags = x86::rbp;
inline constexpr x86::Gpq budget = x86::r14;
inline constexpr x86::Gpq memory = x86::r15;  ///< AddressSpace::host_offset()

/// sp, and the registers that compilers hand out first: a0 to a7, and t1. They are here between
/// blocks; see Places. The upper halves are always 0, so they can index memory.
inline constexpr auto pinned = std::to_array<std::pair<unsigned, x86::Gpd>>({
    {2, x86::r12d},
    {6, x86::r13d},
    {10, x86::r8d},
    {11, x86::r9d},
    {12, x86::ebx},
    {13, x86::edx},
    {14, x86::esi},
    {15, x86::edi},
    {16, x86::r10d},
    {17, x86::r11d},
});

inline std::optional<x86::Gpd> register_of(unsigned guest) {
    for (const auto& [number, host] : pinned) {
        if (number == guest) {
            return host;
        }
    }
    return std::nullopt;
}

inline constexpr std::array callee_saved{x86::rbx, x86::rbp, x86::r12,
                                         x86::r13, x86::r14, x86::r15};

inline bool survives_calls(const x86::Gpd& held) {
    return std::ranges::count(callee_saved, held.r64()) != 0;
}

// The stack frame: a word for each guest register, and then these.
inline constexpr int visit_offset = 32 * 4;
inline constexpr int spill_offset = visit_offset + 8;
inline constexpr int logs_offset = spill_offset + 16;
inline constexpr int frame_size = logs_offset + 16;

/// Of a Helper. The first two are in rax and rcx, and its address is in the spill slot.
inline x86::Mem third_argument() {
    return x86::qword_ptr(x86::rsp, spill_offset + 8);
}

inline x86::Mem slot_of(unsigned guest) {
    return x86::dword_ptr(x86::rsp, static_cast<int>(4 * guest));
}

}  // namespace pqvp::models::jit::host
