#include "platform/soc/rescheduling.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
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
    const microcode::Machine machine = target.machine(board.block(target.name));
    if (machine.params == params) {
        return;
    }
    const Bytes fresh = image_of(compile(source.formulas, source.definitions, machine), source);
    if (fresh.size() > image.size()) {
        throw InputError{"{} has {} bytes, and its new schedule needs {}", origin, image.size(),
                         fresh.size()};
    }
    std::ranges::copy(fresh, image.begin());
    fmt::print(stderr,
               "pqvp: {} is scheduled for other parameters of {}, so the loader rescheduled this "
               "microcode for the board\n",
               origin, target.name);
}

}  // namespace pqvp::platform
