#include "platform/soc/loader.h"

#include <algorithm>

#include "base/error.h"
#include "platform/soc/hardware.h"

namespace pqvp::platform {
namespace {

const Window& memory_for(const ElfImage& image, const AddressMap& map, std::string_view what,
                         std::uint32_t address, std::uint32_t size) {
    const Window* window = map.at(address);
    if (window != nullptr && window->layout == nullptr && window->contains(address, size)) {
        return *window;
    }
    std::string memories;
    for (const models::AddressRange& memory : map.memories()) {
        memories += (memories.empty() ? "" : " and ") + map.at(memory.base)->to_string();
    }
    throw InputError{"{}: {} at {:#010x} lies outside memory; the board has {}",
                     image.path().string(), what, address, memories};
}

}  // namespace

void load_image(const ElfImage& image, Hardware& hardware) {
    for (const Segment& segment : image.segments()) {
        if (segment.size != 0) {
            const Window& memory = memory_for(image, hardware.address_map,
                                              fmt::format("the segment of {} bytes", segment.size),
                                              segment.address, segment.size);
            const std::span cells = hardware.memories.at(memory.name).bytes();
            std::ranges::copy(segment.bytes, cells.begin() + (segment.address - memory.base));
        }
    }
    memory_for(image, hardware.address_map, "the entry point", image.entry(), 2);
    hardware.cpu.hart().pc = image.entry() & ~1U;
}

}  // namespace pqvp::platform
