#include "tools/microcode/targets.h"

#include <array>

#include "base/names.h"
#include "models/hecc/hecc.h"
#include "models/sike/sike.h"

namespace pqvp::microcode {

const Target& target_of(const Formulas& formulas) {
    static constexpr std::array targets{
        Target{"hecc", models::hecc_parameters, models::hecc_machine},
        Target{"sike", models::sike_parameters, models::sike_machine},
    };
    try {
        return find_named(targets, "machine", formulas.machine);
    } catch (const InputError& error) {
        throw InputError{"{}: {}", formulas.origin, error.what()};
    }
}

}  // namespace pqvp::microcode
