#include "models/fields/gearbox.h"

#include "base/host_clones.h"

namespace pqvp::models {

PQVP_HOST_CLONES std::vector<std::uint32_t> fields_of(std::span<const std::uint64_t> beats,
                                                      unsigned width) {
    std::vector<std::uint32_t> fields(64 * beats.size() / width);
    FieldReader reader{width};
    for (auto beat = beats.begin(); std::uint32_t & field : fields) {
        field = reader.needs_beat() ? reader.read_with(*beat++) : reader.read();
    }
    return fields;
}

PQVP_HOST_CLONES std::vector<std::uint64_t> beats_of(std::span<const std::uint32_t> fields,
                                                     unsigned width) {
    std::vector<std::uint64_t> beats(fields.size() * width / 64);
    FieldWriter writer{width};
    for (auto next = beats.begin(); const std::uint32_t field : fields) {
        if (const std::optional<Beat> beat = writer.write(field, false)) {
            *next++ = beat->data;
        }
    }
    return beats;
}

}  // namespace pqvp::models
