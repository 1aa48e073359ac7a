#include "platform/soc/address_map.h"

#include <algorithm>

#include "base/names.h"

namespace pqvp::platform {

std::string Window::to_string() const {
    return fmt::format("{} ({:#010x} to {:#010x})", name, base, base + size - 1);
}

const regs::Register* Window::register_at(std::uint32_t address) const {
    return layout != nullptr ? layout->find(address - base) : nullptr;
}

std::string Window::name_at(std::uint32_t address) const {
    const regs::Register* found = register_at(address);
    return found != nullptr ? name + '.' + found->name_at(address - base)
                            : fmt::format("{}+{:#x}", name, address - base);
}

AddressMap::AddressMap(const Board& board) {
    for (const Instance& instance : board.instances) {
        const std::optional<models::AddressRange> range = instance.window();
        if (instance.type->is_nonvolatile) {
            windows_.push_back({range.value(), instance.name, nullptr, &instance});
            windows_.push_back({instance.registers().value(), instance.name + "_controller",
                                instance.type->layout, &instance});
        } else if (range) {
            windows_.push_back({*range, instance.name, instance.type->layout, &instance});
        }
    }
    std::ranges::stable_sort(windows_, {}, &Window::base);
}

std::vector<models::AddressRange> AddressMap::memories() const {
    std::vector<models::AddressRange> ranges{of("ram")};
    for (const Window& window : windows_) {
        if (window.is_memory() && window.name != "ram") {
            ranges.push_back({window.base, window.size});
        }
    }
    return ranges;
}

const Window& AddressMap::of(std::string_view block) const {
    return find_named(windows_, "block", block);
}

const Window* AddressMap::at(std::uint32_t address) const {
    const auto found = std::ranges::find_if(
        windows_, [address](const Window& window) { return window.contains(address, 1); });
    return found != windows_.end() ? &*found : nullptr;
}

}  // namespace pqvp::platform
