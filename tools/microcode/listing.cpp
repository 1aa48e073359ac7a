#include "tools/microcode/listing.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/microcode/walker.h"

namespace pqvp::microcode {
namespace {

std::string register_name(const Program& program, unsigned address) {
    for (const Label& variable : program.variables) {
        if (address >= variable.address && address < variable.address + variable.size) {
            return variable.size == 1
                       ? variable.name
                       : fmt::format("{}.{}", variable.name, address - variable.address);
        }
    }
    const unsigned index = address - program.first_constant;
    return index < program.constants.size() ? fmt::format("c{}", index)
                                            : fmt::format("t{}", index - program.constants.size());
}

std::string describe_call(const Program& program, const Instruction& call) {
    const auto routine = std::ranges::find(program.routines, call.target, &Label::address);
    return fmt::format("call {}{}{}{}", routine->name,
                       call.count != 1 ? fmt::format(", {} times", call.count) : "",
                       call.offset != 0 ? fmt::format(", offset {}", call.offset) : "",
                       call.stride != 0 ? fmt::format(", stride {}", call.stride) : "");
}

std::string describe(const Program& program, const Instruction& instruction) {
    if (!instruction.is_arithmetic()) {
        return instruction.op == Op::call  ? describe_call(program, instruction)
               : instruction.op == Op::ret ? "return"
                                           : "next_bit";
    }
    const std::string a = register_name(program, instruction.a);
    const std::string b = register_name(program, instruction.b);
    std::string text = register_name(program, instruction.result) + " = ";
    switch (instruction.op) {
        case Op::add: text += a + " + " + b; break;
        case Op::subtract: text += a + " - " + b; break;
        case Op::multiply: text += a + " * " + b; break;
        default: text += instruction.a == instruction.b ? a : "select(" + a + ", " + b + ")"; break;
    }
    if (program.datapath().clusters == 1) {
        return text;
    }
    return fmt::format("{:<32} cluster {}{}", text, instruction.cluster,
                       instruction.shared ? ", shared" : "");
}

}  // namespace

Usage usage_of(const Program& program, const Label& routine) {
    Usage usage;
    const auto count = [&](const Instruction& instruction) {
        switch (instruction.op) {
            case Op::multiply: ++usage.products; break;
            case Op::select: ++usage.selects; break;
            case Op::next_bit: break;
            default: ++usage.sums; break;
        }
    };
    usage.steps =
        walk_program(program.instructions, routine.address, program.datapath(), count).steps;
    return usage;
}

std::string listing(const Program& program) {
    std::string text = fmt::format("prime 0x{}\n\nregisters:\n", program.prime.get_str(16));
    for (const Label& variable : program.variables) {
        text += fmt::format("{:>6}  {}{}\n", variable.address, variable.name,
                            variable.size != 1 ? fmt::format(", {} elements", variable.size) : "");
    }
    for (std::size_t i = 0; i < program.constants.size(); ++i) {
        text += fmt::format("{:>6}  c{} = 0x{}\n", program.first_constant + i, i,
                            program.constants[i].get_str(16));
    }
    for (const Label& routine : program.routines) {
        text += fmt::format("\n{}:\n", routine.name);
        for (unsigned address = routine.address; address < routine.address + routine.size;
             ++address) {
            const Instruction& instruction = program.instructions[address];
            text += fmt::format("{:>6}  {:012x}  {}\n", address, encode(instruction),
                                describe(program, instruction));
        }
    }
    return text;
}

std::string utilization(const Program& program) {
    const Datapath datapath = program.datapath();
    std::size_t name_width = std::string_view{"routine"}.size();
    for (const Label& routine : program.routines) {
        name_width = std::max(name_width, routine.name.size());
    }

    std::string text = fmt::format(
        "{:<{}}  words    steps  products    sums  selects  multipliers  adders  ports\n",
        "routine", name_width);
    for (const Label& routine : program.routines) {
        const Usage usage = usage_of(program, routine);
        const auto percent = [&](unsigned operations, const Units& units) {
            return 100.0 * operations * units.interval /
                   (1.0 * usage.steps * units.count * units.threads * datapath.clusters);
        };
        const Units ports{.count = 1, .interval = datapath.transfer};
        text += fmt::format(
            "{:<{}} {:>6} {:>8} {:>9} {:>7} {:>8} {:>11.0f}% {:>6.0f}% {:>5.0f}%\n", routine.name,
            name_width, routine.size, usage.steps, usage.products, usage.sums, usage.selects,
            percent(usage.products, datapath.multipliers), percent(usage.sums, datapath.adders),
            percent(usage.products + usage.sums + usage.selects, ports));
    }
    return text +
           fmt::format("\n{} of {} words; {} of {} registers, {} of them temporaries\n",
                       program.instructions.size(), program.machine.program_words,
                       program.first_constant + program.constants.size() + program.temporaries,
                       std::min(program.machine.registers, queue_base), program.temporaries);
}

}  // namespace pqvp::microcode
