#include "cosim/blocks/system/context.h"

#include <fmt/core.h>

namespace pqvp::cosim {

void RtlContext::fail(std::string_view block, Cycle now, std::string_view fault) const {
    control.finish({.status = Status::fail,
                    .message = fmt::format("{} (RTL), cycle {}: {}", block, now, fault)});
}

void set_memory_straps(const Plugin& plugin, models::AddressRange ram, models::AddressRange rom) {
    plugin.pin<std::uint32_t>("ram_base_i", 32) = ram.base;
    plugin.pin<std::uint32_t>("ram_size_i", 32) = static_cast<std::uint32_t>(ram.size);
    plugin.pin<std::uint32_t>("rom_base_i", 32) = rom.base;
    plugin.pin<std::uint32_t>("rom_size_i", 32) = static_cast<std::uint32_t>(rom.size);
}

}  // namespace pqvp::cosim
