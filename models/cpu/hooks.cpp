#include "models/cpu/hooks.h"

namespace pqvp::models {

std::optional<FlowEvent::Kind> Hooks::flow_of_jump(const Instruction& instruction,
                                                   std::uint32_t pc) const {
    using enum FlowEvent::Kind;
    if (on_flow.empty()) {
        return std::nullopt;
    }
    if (instruction.is_call()) {
        return call;
    }
    if (instruction.op == Op::jalr) {
        return instruction.is_return() ? return_ : tail_call;
    }
    if (instruction.op == Op::jal && leaves_function && leaves_function(pc, pc + instruction.imm)) {
        return tail_call;
    }
    return std::nullopt;
}

}  // namespace pqvp::models
