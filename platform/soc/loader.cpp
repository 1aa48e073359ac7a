#include "platform/soc/loader.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "platform/soc/device_tree.h"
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

/// QEMU's place, the last 2 MiB boundary of `ram`, if the image ends before it. Or else midway
/// above the image, which is furthest from heap and stack.
std::optional<std::uint32_t> place_for_tree(const ElfImage& image, const models::AddressRange& ram,
                                            std::size_t tree_size) {
    std::uint64_t lowest = ram.base;
    for (const Segment& segment : image.segments()) {
        if (ram.contains(segment.address, segment.size)) {
            lowest = std::max(lowest, std::uint64_t{segment.address} + segment.size);
        }
    }
    if (lowest + tree_size > ram.base + ram.size) {
        return std::nullopt;
    }
    const std::uint64_t highest = ram.base + ram.size - tree_size;
    for (const std::uint64_t place :
         {highest & ~low_bits(21), (lowest + highest) / 2 & ~low_bits(3)}) {
        if (place >= lowest && place != ram.base) {
            return place;
        }
    }
    return std::nullopt;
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
    const Bytes tree = to_bytes(DeviceTree::of(soc.board()));
    if (const auto place = place_for_tree(image, soc.address_map().of("ram"), tree.size())) {
        write(*place, tree);
        soc.cpu().hart().x[models::reg::a1] = *place;
    }
    require_memory(image, soc.address_map(), "the entry point", image.entry(), 2);
    soc.cpu().hart().pc = image.entry() & ~1U;
}

}  // namespace pqvp::platform
