#include "platform/soc/loader.h"

#include <algorithm>

#include "base/error.h"
#include "platform/soc/hardware.h"
#include "platform/soc/needs.h"
#include "platform/soc/rescheduling.h"
#include "tools/microcode/image.h"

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

void load_image(const ElfImage& image, const Board& board, Hardware& hardware) {
    check_needs(image, board);
    for (const Segment& segment : image.segments()) {
        if (segment.size != 0) {
            const Window& memory = memory_for(image, hardware.address_map,
                                              fmt::format("the segment of {} bytes", segment.size),
                                              segment.address, segment.size);
            const std::span cells = hardware.memories.at(memory.name).bytes();
            std::ranges::copy(segment.bytes, cells.begin() + (segment.address - memory.base));
        }
    }
    for (const Symbol& symbol : image.symbols()) {
        if (symbol.name.starts_with(microcode::image_symbol_prefix)) {
            const Window& memory =
                memory_for(image, hardware.address_map, symbol.name, symbol.address, symbol.size);
            const std::span cells = hardware.memories.at(memory.name).bytes();
            reschedule_microcode(fmt::format("{}: {}", image.path().string(), symbol.name),
                                 cells.subspan(symbol.address - memory.base, symbol.size), board);
        }
    }
    memory_for(image, hardware.address_map, "the entry point", image.entry(), 2);
    hardware.cpu.hart().pc = image.entry() & ~1U;
}

}  // namespace pqvp::platform
