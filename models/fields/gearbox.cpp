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

}  // namespace pqvp::models
