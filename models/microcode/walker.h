#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "models/microcode/pipeline.h"

namespace pqvp::microcode {

enum class RunEnd { returned, too_deep, too_long };

struct Run {
    RunEnd end;
    Pipeline::Step steps;  ///< Until the last result is in the data memory.
};

/// Follows a legal program from `entry`, and times it. `execute` gets each instruction but calls
/// and returns, with the window applied to its registers.
template <typename Execute>
Run walk_program(std::span<const Instruction> program, unsigned entry, const Datapath& datapath,
                 Execute&& execute) {
    struct Frame {
        unsigned call;  ///< Its address.
        unsigned rounds_left;
        unsigned outer_window;
    };
    std::array<Frame, max_call_depth> stack{};
    unsigned depth = 0;
    unsigned window = 0;

    Pipeline pipeline{datapath};
    std::array<Pipeline::Step, queue_base + queue_size> ready{};

    unsigned address = entry;
    for (unsigned executed = 0; executed < max_run_length; ++executed) {
        Instruction instruction = program[address++];
        if (instruction.is_arithmetic()) {
            for (std::uint8_t* name : {&instruction.result, &instruction.a, &instruction.b}) {
                *name = static_cast<std::uint8_t>(through_window(*name, window));
            }
            const Pipeline::Step operands =
                std::max({ready[instruction.a], ready[instruction.b], ready[instruction.result]});
            ready[instruction.result] =
                pipeline.issue(instruction, pipeline.earliest(instruction, operands));
            execute(instruction);
            continue;
        }

        pipeline.issue_control();
        if (instruction.op == Op::next_bit) {
            execute(instruction);
        } else if (instruction.op == Op::call) {
            if (depth == max_call_depth) {
                return {RunEnd::too_deep, pipeline.drained()};
            }
            stack[depth++] = {address - 1, instruction.count, window};
            window += instruction.offset;
            address = instruction.target;
        } else if (depth == 0) {
            return {RunEnd::returned, pipeline.drained()};
        } else if (Frame& frame = stack[depth - 1]; --frame.rounds_left != 0) {
            window += program[frame.call].stride;
            address = program[frame.call].target;
        } else {
            window = frame.outer_window;
            address = frame.call + 1;
            --depth;
        }
    }
    return {RunEnd::too_long, pipeline.drained()};
}

}  // namespace pqvp::microcode
