#include "platform/soc/address_map.h"

#include <algorithm>

#include "base/names.h"
#include "platform/soc/catalog.h"

namespace pqvp::platform {
namespace {

constexpr std::uint64_t page_size = 0x1000;
constexpr std::uint64_t address_space = std::uint64_t{1} << 32;

Window memory_window(const Parameters& memory) {
    Window window{{memory.get("base"), memory.get("size")}, memory.block()};
    if (window.base % page_size != 0 || window.size % page_size != 0) {
        throw InputError{"the base and size of {} must be multiples of {}", window.to_string(),
                         page_size};
    }
    if (window.base + window.size > address_space) {
        throw InputError{"{} runs past the end of the 32-bit address space", window.to_string()};
    }
    return window;
}

}  // namespace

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
    for (const Parameters& block : board.blocks) {
        const CatalogEntry& entry = find_named(catalog(), "block", block.block());
        if (entry.layout != nullptr) {
            windows_.push_back(
                {{entry.layout->base_address, entry.window_size}, entry.name, entry.layout});
        } else if (std::ranges::count(block, "base", &Parameter::name) != 0) {
            windows_.push_back(memory_window(block));
        }
    }
    std::ranges::sort(windows_, {}, &Window::base);
    const auto clash = std::ranges::adjacent_find(
        windows_,
        [](const Window& low, const Window& high) { return low.overlaps(high.base, high.size); });
    if (clash != windows_.end()) {
        throw InputError{"{} overlaps {}", clash[0].to_string(), clash[1].to_string()};
    }
}

std::vector<models::AddressRange> AddressMap::memories() const {
    std::vector<models::AddressRange> ranges{of("ram")};
    for (const Window& window : windows_) {
        if (window.layout == nullptr && window.name != "ram") {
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
