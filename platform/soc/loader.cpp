#include "platform/soc/loader.h"

#include "base/error.h"
#include "platform/soc/needs.h"
#include "platform/soc/rescheduling.h"
#include "platform/soc/soc.h"
#include "tools/microcode/image.h"

namespace pqvp::platform {
namespace {

void require_memory(const ElfImage& image, const AddressMap& map, std::string_view what,
                    std::uint32_t address, std::uint32_t size) {
    const Window* window = map.at(address);
    if (window != nullptr && window->is_memory() && window->contains(address, size)) {
        return;
    }
    std::string memories;
    for (const models::AddressRange& memory : map.memories()) {
        memories += (memories.empty() ? "" : " and ") + map.at(memory.base)->to_string();
    }
    throw InputError{"{}: {} at {:#010x} lies outside memory; the board has {}",
                     image.path().string(), what, address, memories};
}

}  // namespace

void load_image(const ElfImage& image, Soc& soc) {
    check_needs(image, soc.board());
    const auto write = [&](std::uint32_t address, ByteView bytes) {
        if (!soc.write(address, bytes)) {
            throw InputError{
                "{}: the memory at {:#010x} takes no debug writes, so it cannot be loaded",
                image.path().string(), address};
        }
    };
    for (const Segment& segment : image.segments()) {
        if (segment.size != 0) {
            require_memory(image, soc.address_map(),
                           fmt::format("the segment of {} bytes", segment.size), segment.address,
                           segment.size);
            write(segment.address, segment.bytes);
        }
    }
    for (const Symbol& symbol : image.symbols()) {
        if (symbol.name.starts_with(microcode::image_symbol_prefix)) {
            require_memory(image, soc.address_map(), symbol.name, symbol.address, symbol.size);
            if (Bytes code(symbol.size); soc.read(symbol.address, code)) {
                reschedule_microcode(fmt::format("{}: {}", image.path().string(), symbol.name),
                                     code, soc.board());
                write(symbol.address, code);
            }
        }
    }
    require_memory(image, soc.address_map(), "the entry point", image.entry(), 2);
    soc.cpu().hart().pc = image.entry() & ~1U;
}

}  // namespace pqvp::platform
