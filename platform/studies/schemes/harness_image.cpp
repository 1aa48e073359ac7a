#include "platform/studies/schemes/harness_image.h"

#include <algorithm>

#include "base/error.h"

namespace pqvp::platform {
namespace {

/// From `address` to the end of its segment. Empty if nothing is loaded there.
ByteView bytes_from(const ElfImage& image, std::uint64_t address) {
    for (const Segment& segment : image.segments()) {
        if (address >= segment.address && address - segment.address < segment.bytes.size()) {
            return ByteView{segment.bytes}.subspan(address - segment.address);
        }
    }
    return {};
}

/// A row is two pointers: to a name, and to a function. The last row has no name.
void add_table(const ElfImage& image, const Symbol& table, std::set<std::string>& names) {
    constexpr std::size_t pointer_size = 4;
    constexpr std::size_t row_size = 2 * pointer_size;
    for (ByteView rows = bytes_from(image, table.address); rows.size() >= row_size;
         rows = rows.subspan(row_size)) {
        const std::uint64_t address = load_little_endian(rows.first(pointer_size));
        if (address == 0) {
            return;
        }
        const ByteView name = bytes_from(image, address);
        names.emplace(name.begin(), std::ranges::find(name, 0));
    }
}

}  // namespace

std::optional<std::set<std::string>> operations_of(const ElfImage& image) {
    std::optional<std::set<std::string>> names;
    if (const Symbol* table = image.find_symbol("harness_operations")) {
        add_table(image, *table, names.emplace());
        if (const Symbol* more = image.find_symbol("harness_extra_operations")) {
            add_table(image, *more, *names);
        }
    }
    return names;
}

void check_field_sizes(const ElfImage& image, const golden::Scheme& scheme) {
    for (const golden::Field& field : scheme.fields) {
        const Symbol* size = image.find_symbol("pqvp_field_size." + field.name);
        if (size != nullptr && size->address != field.size) {
            throw InputError{"{}: this is no firmware for {}: its '{}' has {} bytes, not {}",
                             image.path().string(),
                             scheme.name,
                             field.name,
                             size->address,
                             field.size};
        }
    }
}

}  // namespace pqvp::platform
