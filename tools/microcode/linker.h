#pragma once

#include <string>
#include <variant>
#include <vector>

#include "tools/microcode/block.h"
#include "tools/microcode/program.h"

namespace pqvp::microcode {

/// Scheduled blocks and control instructions. A call's target is the index of an earlier routine.
struct Routine {
    std::string name;
    bool is_public = false;
    std::vector<std::variant<Block, Instruction>> parts;
    unsigned arithmetic_steps = 0;  ///< The sum over its blocks.
};

/// Gives constants and temporaries their registers, and routines their addresses. `program` comes
/// with its machine, prime and variables. Throws InputError with the limit that it exceeds.
void link(Program& program, const std::vector<Routine>& routines,
          const std::vector<mpz_class>& constants);

}  // namespace pqvp::microcode
