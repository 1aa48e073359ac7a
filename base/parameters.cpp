#include "base/parameters.h"

#include <bit>

#include "base/error.h"
#include "base/names.h"

namespace pqvp {

void Parameters::set(std::string_view name, std::uint64_t value) {
    const Parameter& known = find(name);
    if (value < known.min || value > known.max ||
        (known.power_of_two && !std::has_single_bit(value))) {
        throw InputError{"{}.{} must be {}from {} to {}, not {}",
                         block_,
                         known.name,
                         known.power_of_two ? "a power of two " : "",
                         known.min,
                         known.max,
                         value};
    }
    parameters_[&known - parameters_.data()].value = value;
}

const Parameter& Parameters::find(std::string_view name) const {
    return find_named(parameters_, block_ + " parameter", name);
}

}  // namespace pqvp
