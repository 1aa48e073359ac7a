#include "platform/soc/rescheduling.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "platform/soc/needs.h"
#include "tools/microcode/image.h"
#include "tools/microcode/targets.h"

namespace pqvp::platform {

void reschedule_microcode(const std::string& origin, std::span<std::uint8_t> image,
                          const Board& board) {
    const auto [source, params] = microcode::read_image(origin, image);
    const microcode::Target& target = microcode::target_of(source.formulas);
    if (!board.has(target.name)) {
        return;  // The firmware may probe for the block, and do without it.
    }
    const microcode::Machine machine = target.machine(board.instance(target.name).parameters());
    if (machine.params == params) {
        return;
    }
    Bytes fresh;
    try {
        fresh = image_of(compile(source.formulas, source.definitions, machine), source);
        if (fresh.size() > image.size()) {
            throw InputError{"it has {} bytes, and its new schedule needs {}", image.size(),
                             fresh.size()};
        }
    } catch (const InputError& error) {
        throw InputError{"the board '{}' {} {}: {}", board.name, misfit_phrase, origin,
                         error.what()};
    }
    std::ranges::copy(fresh, image.begin());
    fmt::print(stderr,
               "pqvp: {} is scheduled for other parameters of {}, so the loader rescheduled this "
               "microcode for the board\n",
               origin, target.name);
}

}  // namespace pqvp::platform
