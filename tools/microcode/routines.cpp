#include "tools/microcode/routines.h"

#include "base/error.h"

namespace pqvp::microcode {

unsigned RoutineBuilder::define(Routine routine, Effort effort, const std::function<void()>& body) {
    close_block();
    open_.push_back({std::move(routine), effort});
    body();
    close_block();
    routines_.push_back(std::move(open_.back().routine));
    open_.pop_back();
    ++words_;  // Its return.
    return static_cast<unsigned>(routines_.size()) - 1;
}

void RoutineBuilder::call(unsigned routine, unsigned count, unsigned offset, unsigned stride) {
    if (count != 0) {
        control({.op = Op::call,
                 .offset = static_cast<std::uint8_t>(offset),
                 .stride = static_cast<std::uint8_t>(stride),
                 .target = static_cast<std::uint16_t>(routine),
                 .count = static_cast<std::uint16_t>(count)});
    }
}

void RoutineBuilder::control(const Instruction& instruction) {
    ++words_;
    close_block();
    open_.back().routine.parts.emplace_back(instruction);
}

void RoutineBuilder::close_block() {
    const Block block = dataflow_.finish();
    words_ += block.size();
    if (const Machine& machine = program_.machine; words_ > machine.program_words) {
        throw InputError{"the program has at least {} words, and {} holds {}", words_, machine.name,
                         machine.program_words};
    }
    if (block.empty()) {
        return;
    }
    Open& open = open_.back();
    Schedule scheduled = schedule(block, program_.datapath(), open.effort);
    open.routine.parts.emplace_back(std::move(scheduled.block));
    open.routine.arithmetic_steps += scheduled.steps;
}

}  // namespace pqvp::microcode
