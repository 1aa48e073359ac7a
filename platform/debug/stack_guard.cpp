#include "platform/debug/stack_guard.h"

#include <fmt/core.h>

#include "platform/soc/hardware.h"

namespace pqvp::platform {
namespace {

/// A store takes at most this offset from sp.
constexpr std::uint32_t reach = 2048;

}  // namespace

StackGuard::StackGuard(Soc& soc, const ElfImage& image, Warnings& warnings) : soc_{soc} {
    const Symbol* top = image.find_symbol("__stack");
    const Symbol* bottom = image.find_symbol("__heap_end");
    const Symbol* end_of_data = image.find_symbol("__heap_start");
    if (top == nullptr || bottom == nullptr || end_of_data == nullptr ||
        bottom->address >= top->address) {
        return;
    }
    top_ = top->address;
    bottom_ = bottom->address;

    // A watch slows each store that it covers, so it keeps to the heap where there is one.
    const std::uint32_t size = std::clamp(bottom_ - end_of_data->address, 16U, 32 * reach);
    const auto notify = [this, &warnings](const models::MemoryAccess& access) {
        const std::uint32_t sp = soc_.hardware().cpu.hart().x[models::reg::sp];
        if (!crossed_ && sp < bottom_ && access.address - sp < reach) {
            crossed_ = true;
            warnings.report("stack-overflow", describe_overflow());
        }
        return models::Watch::Action::proceed;
    };
    soc.hardware().cpu.add_watch(
        {.range = {bottom_ - size, size}, .on_write = true, .notify = notify});
}

std::optional<std::string> StackGuard::overflow(const std::vector<Frame>& frames) const {
    Hardware& hardware = soc_.hardware();
    const std::uint32_t sp = frames.front().sp;
    // A task's own stack may lie below, but its outermost frame then does too.
    if (sp < bottom_ && (crossed_ || frames.back().sp >= bottom_)) {
        return describe_overflow();
    }
    const std::optional<models::Trap>& trap = hardware.cpu.fatal_trap();
    const Window& ram = hardware.address_map.of("ram");
    if (trap && trap->cause == models::Cause::store_fault && trap->value - sp < reach &&
        ram.base - sp <= 32 * reach) {
        return fmt::format("stack overflow: sp is {:#010x}, below {}", sp, ram.to_string());
    }
    return std::nullopt;
}

std::string StackGuard::describe_overflow() const {
    return fmt::format("stack overflow: {} bytes are in use, and {} are reserved",
                       top_ - soc_.hardware().cpu.hart().x[models::reg::sp], top_ - bottom_);
}

}  // namespace pqvp::platform
