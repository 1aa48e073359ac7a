#include "platform/debug/backtrace.h"

#include <fmt/core.h>

#include <cstdlib>

#include "platform/formats/elf/libdw.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

using models::reg::ra;
using models::reg::sp;
using Registers = std::array<std::uint32_t, 32>;

constexpr std::size_t deepest_stack = 1'000'000;
constexpr std::size_t inner_frames_shown = 10;
constexpr std::size_t outer_frames_shown = 4;

/// The caller's registers. Compilers need only two rules: the frame lies at an offset from a
/// register, and a saved register at an offset from the frame.
std::optional<Registers> restore(Soc& soc, Dwarf_CFI* table, std::uint32_t pc,
                                 const Registers& callee) {
    Dwarf_Frame* found = nullptr;
    if (dwarf_cfi_addrframe(table, pc, &found) != 0) {
        return std::nullopt;
    }
    const std::unique_ptr<Dwarf_Frame, void (*)(void*)> rules{found, std::free};
    Dwarf_Op* rule = nullptr;
    std::size_t length = 0;
    if (dwarf_frame_cfa(found, &rule, &length) != 0 || length != 1 || rule->atom != DW_OP_bregx ||
        rule->number >= callee.size()) {
        return std::nullopt;
    }
    const auto frame = static_cast<std::uint32_t>(callee[rule->number] + rule->number2);

    Registers caller = callee;
    for (int index = 1; index < static_cast<int>(caller.size()); ++index) {
        std::array<Dwarf_Op, 3> room{};
        if (dwarf_frame_register(found, index, room.data(), &rule, &length) == 0 && length == 2 &&
            rule[1].atom == DW_OP_plus_uconst) {
            caller[index] =
                soc.read_word(static_cast<std::uint32_t>(frame + rule[1].number)).value_or(0);
        }
    }
    caller[sp] = frame;
    return caller;
}

}  // namespace

std::vector<Frame> unwind(Soc& soc, const DebugInfo& debug_info) {
    const models::Hart& hart = soc.cpu().hart();
    const Symbol* trap_handler = debug_info.function_at(hart.mtvec & ~3U);

    Registers registers = hart.x;
    std::vector<Frame> frames{{hart.asleep ? hart.pc - 4 : hart.pc, registers[sp]}};
    while (frames.size() < deepest_stack) {
        const Frame callee = frames.back();
        const Symbol* function = debug_info.function_at(callee.pc);
        Dwarf_CFI* table = dwarf_getcfi(debug_info.dwarf_at(callee.pc));
        if (const auto caller = restore(soc, table, callee.pc, registers)) {
            registers = *caller;
        } else if (frames.size() > 1 || debug_info.function_at(registers[ra] - 2) == function) {
            break;  // With no rules, ra can only be right in a leaf, or after a wild call.
        }
        const bool was_trap = function == trap_handler && function != nullptr;
        const Frame caller{was_trap ? hart.mepc : registers[ra] - 2, registers[sp]};
        const bool makes_progress =
            caller.sp > callee.sp || (caller.sp == callee.sp && caller.pc != callee.pc);
        if (!makes_progress || debug_info.function_at(caller.pc) == nullptr ||
            (function != nullptr && function->name == "main")) {
            break;
        }
        frames.push_back(caller);
    }
    return frames;
}

std::string describe_stack(const std::vector<Frame>& frames, const DebugInfo& debug_info) {
    std::string text;
    for (std::size_t depth = 0; depth < frames.size(); ++depth) {
        if (depth == inner_frames_shown && frames.size() > depth + outer_frames_shown + 1) {
            const std::size_t skipped = frames.size() - depth - outer_frames_shown;
            text += fmt::format("\n  ... {} more frames", skipped);
            depth += skipped;
        }
        for (const SourceLocation& place : debug_info.locate(frames[depth].pc)) {
            text += fmt::format("\n  {:#010x} in {}", frames[depth].pc, place.to_string());
        }
    }
    return text;
}

}  // namespace pqvp::platform
