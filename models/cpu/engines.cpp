#include "models/cpu/engines.h"

#include "models/cpu/interpreter.h"

namespace pqvp::models {

std::unique_ptr<Core> make_engine(Machine& machine) {
    return std::make_unique<Interpreter>(machine);
}

}  // namespace pqvp::models
