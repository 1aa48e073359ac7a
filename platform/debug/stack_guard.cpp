#include "platform/debug/stack_guard.h"

#include <fmt/core.h>

#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

/// A store takes at most this offset from sp.
constexpr std::uint32_t reach = 2048;

}  // namespace

models::AddressRange reserved_stack(const ElfImage& image) {
    const Symbol* top = image.find_symbol("__stack");
    const Symbol* size = image.find_symbol("__stack_size");
    const Symbol* heap_end = image.find_symbol("__heap_end");  // Only if there is a heap.
    if (top == nullptr || (size == nullptr && heap_end == nullptr)) {
        return {};
    }
    const std::uint32_t bottom =
        heap_end != nullptr ? heap_end->address : top->address - size->address;
    return bottom < top->address ? models::AddressRange{bottom, top->address - bottom}
                                 : models::AddressRange{};
}

StackGuard::StackGuard(Soc& soc, const ElfImage& image, Warnings& warnings)
    : soc_{soc}, image_{image} {
    const models::AddressRange stack = reserved_stack(image);
    const Symbol* end_of_data = image.find_symbol("__bss_end");
    if (stack.size == 0 || end_of_data == nullptr) {
        return;
    }
    bottom_ = stack.base;
    top_ = static_cast<std::uint32_t>(stack.base + stack.size);

    // A watch slows each store that it covers, so it keeps to the heap where there is one.
    const std::uint32_t size = std::clamp(bottom_ - end_of_data->address, 16U, 32 * reach);
    const auto notify = [this, &warnings](const models::MemoryAccess& access) {
        const std::uint32_t sp = soc_.cpu().hart().x[models::reg::sp];
        if (!crossed_ && access.address - sp < reach && has_outgrown()) {
            crossed_ = true;
            warnings.report("stack-overflow", describe_overflow());
        }
        return models::Watch::Action::proceed;
    };
    soc.cpu().add_watch({.range = {bottom_ - size, size}, .on_write = true, .notify = notify});
}

/// A task sets sp to a stack of its own, and a later boot stage runs code that the image lacks.
bool StackGuard::has_outgrown() const {
    const models::Hart& hart = soc_.cpu().hart();
    // Of `la sp, __stack`, the hart notes the `auipc`, which is within reach of the top.
    const bool began_here = hart.stack_origin - (top_ - reach) <= 2 * reach ||
                            (hart.stack_origin > bottom_ && hart.stack_origin <= top_);
    return hart.x[models::reg::sp] < bottom_ && began_here &&
           (crossed_ || image_.function_at(hart.pc) != nullptr);
}

std::optional<std::string> StackGuard::overflow() const {
    Soc& soc = soc_;
    const std::uint32_t sp = soc.cpu().hart().x[models::reg::sp];
    if (has_outgrown()) {
        return describe_overflow();
    }
    const std::optional<models::Trap>& trap = soc.cpu().fatal_trap();
    const Window& ram = soc.address_map().of("ram");
    if (trap && trap->cause == models::Cause::store_fault && trap->value - sp < reach &&
        ram.base - sp <= 32 * reach) {
        return fmt::format("stack overflow: sp is {:#010x}, below {}", sp, ram.to_string());
    }
    return std::nullopt;
}

std::string StackGuard::describe_overflow() const {
    return fmt::format("stack overflow: {} bytes are in use, and {} are reserved",
                       top_ - soc_.cpu().hart().x[models::reg::sp], top_ - bottom_);
}

}  // namespace pqvp::platform
