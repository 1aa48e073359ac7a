#include "platform/debug/crash_report.h"

#include <fmt/core.h>

#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

std::string describe_instruction(Soc& soc, std::uint32_t pc) {
    const std::optional<std::uint32_t> bits = soc.read_word(pc);
    return bits ? "\ninstruction: " + models::disassemble(models::decode(*bits), pc) : "";
}

std::string describe_store_to_rom(Soc& soc) {
    const std::optional<models::Trap>& trap = soc.cpu().fatal_trap();
    const Window* window = trap && trap->cause == models::Cause::store_fault
                               ? soc.address_map().at(trap->value)
                               : nullptr;
    return window != nullptr && window->is_memory() && window->instance->type->is_read_only
               ? fmt::format("\nthat address is in {}, which is read-only", window->to_string())
               : "";
}

std::string describe_registers(const models::Hart& hart) {
    std::string text = "\nregisters:";
    for (unsigned index = 0; index < hart.x.size(); ++index) {
        text += fmt::format("{}{:>5} {:08x}", index % 6 == 0 ? "\n" : "",
                            index == 0 ? "pc" : models::register_name(index),
                            index == 0 ? hart.pc : hart.x[index]);
    }
    return text +
           fmt::format("\n  mtvec {:08x}  mepc {:08x}  mcause {:08x}  mie {:08x}  mip {:08x}",
                       hart.mtvec, hart.mepc, hart.mcause, hart.mie, hart.mip);
}

std::string describe_access(const models::DeviceLog::Access& access, const AddressMap& map) {
    const Window* window = map.at(access.address);
    std::string text = fmt::format("{} {}", access.is_write ? "write" : "read ",
                                   window != nullptr ? window->name_at(access.address)
                                                     : fmt::format("{:#010x}", access.address));
    if (!access.ok) {
        return text + ": bus error";
    }
    text += fmt::format(" = {:#x}", access.data);
    const regs::Register* known = window != nullptr ? window->register_at(access.address) : nullptr;
    if (known != nullptr && !known->fields.empty()) {
        text += fmt::format(" ({})", known->describe(access.data));
    }
    return text;
}

std::string describe_accesses(Soc& soc) {
    std::string text;
    std::string previous;
    for (const models::DeviceLog::Access& access : soc.cpu().device_log().recent()) {
        const std::string line = "\n  " + describe_access(access, soc.address_map());
        if (line != previous) {
            text += line;
        } else if (!text.ends_with("repeatedly")) {
            text += ", repeatedly";
        }
        previous = line;
    }
    return text.empty() ? "" : "\nlast device accesses, oldest first:" + text;
}

}  // namespace

std::string crash_report(const Verdict& verdict, Soc& soc, const DebugInfo& debug_info,
                         const StackGuard& stack) {
    const std::vector<Frame> frames = unwind(soc, debug_info);
    const bool crashed = verdict.status == Status::crash;

    std::string text = verdict.message;
    if (const auto overflow = stack.overflow()) {
        text = *overflow + '\n' + text;
    }
    if (crashed) {
        text += describe_store_to_rom(soc) + describe_instruction(soc, frames.front().pc);
    }
    text +=
        (crashed ? "\nbacktrace:" : "\nthe firmware was at:") + describe_stack(frames, debug_info);
    if (debug_info.image().symbols().empty()) {
        text += "\n  (the ELF file is stripped, so it has no names or lines)";
    } else if (debug_info.lines().empty()) {
        text += "\n  (build with -g to see files and lines)";
    }
    if (crashed) {
        text += describe_registers(soc.cpu().hart());
    }
    return text + describe_accesses(soc);
}

}  // namespace pqvp::platform
