#include "tools/microcode/linker.h"

#include <algorithm>

#include "base/error.h"
#include "models/microcode/walker.h"

namespace pqvp::microcode {
namespace {

/// Variables come first in the data memory, then constants, then temporaries.
class Allocator {
public:
    Allocator(Program& program, const std::vector<Routine>& routines,
              const std::vector<mpz_class>& constants)
        : program_{program} {
        for (const Label& variable : program.variables) {
            if (variable.address < queue_base) {
                program.first_constant += variable.size;
            }
        }
        for (const Routine& routine : routines) {
            for (const auto& part : routine.parts) {
                if (const auto* block = std::get_if<Block>(&part)) {
                    place_constants(*block, constants);
                }
            }
        }
    }

    [[nodiscard]] unsigned registers_used() const {
        return first_temporary() + program_.temporaries;
    }

    /// A temporary is free once its last reader has issued. Its write is long over by then, so
    /// using it again never makes the pipeline wait.
    void emit(const Block& block) {
        std::map<Operand, std::size_t> last_read;
        for (std::size_t i = 0; i < block.size(); ++i) {
            last_read[block[i].a] = last_read[block[i].b] = i;
        }

        std::vector<unsigned> homes;
        std::map<unsigned, std::size_t> busy_until;
        std::vector<Instruction> late_copies;
        for (unsigned i = 0; i < block.size(); ++i) {
            const Operation& operation = block[i];
            const std::optional<unsigned> destination = operation.destination;
            if (destination && last_read[{Operand::Kind::storage, *destination}] <= i) {
                homes.push_back(*destination);
            } else {
                homes.push_back(free_temporary(busy_until, i));
                busy_until[homes[i]] =
                    destination ? block.size() : last_read[{Operand::Kind::operation, i}];
                if (destination) {  // Its old value is still needed.
                    late_copies.push_back(
                        instruction({.op = Op::select, .shared = operation.shared}, *destination,
                                    homes[i], homes[i]));
                }
            }
            program_.instructions.push_back(instruction(
                operation, homes[i], address(operation.a, homes), address(operation.b, homes)));
        }
        program_.instructions.insert(program_.instructions.end(), late_copies.begin(),
                                     late_copies.end());
    }

private:
    void place_constants(const Block& block, const std::vector<mpz_class>& constants) {
        for (const Operation& operation : block) {
            for (const Operand& operand : {operation.a, operation.b}) {
                if (operand.kind == Operand::Kind::constant &&
                    constant_homes_.try_emplace(operand.index, first_temporary()).second) {
                    program_.constants.push_back(constants[operand.index]);
                }
            }
        }
    }

    [[nodiscard]] unsigned first_temporary() const {
        return program_.first_constant + static_cast<unsigned>(program_.constants.size());
    }

    unsigned free_temporary(std::map<unsigned, std::size_t>& busy_until, std::size_t now) {
        unsigned home = first_temporary();
        while (busy_until[home] > now) {
            ++home;
        }
        program_.temporaries = std::max(program_.temporaries, home - first_temporary() + 1);
        return home;
    }

    [[nodiscard]] unsigned address(Operand operand, const std::vector<unsigned>& homes) const {
        if (operand.kind == Operand::Kind::storage) {
            return operand.index;
        }
        return operand.kind == Operand::Kind::operation ? homes[operand.index]
                                                        : constant_homes_.at(operand.index);
    }

    static Instruction instruction(const Operation& operation, unsigned result, unsigned a,
                                   unsigned b) {
        return {.op = operation.op,
                .cluster = static_cast<std::uint8_t>(operation.cluster),
                .shared = operation.shared,
                .result = static_cast<std::uint8_t>(result),
                .a = static_cast<std::uint8_t>(a),
                .b = static_cast<std::uint8_t>(b)};
    }

    Program& program_;
    std::map<unsigned, unsigned> constant_homes_;
};

void check_run(const Program& program, const Label& routine) {
    const Run run = walk_program(program.instructions, routine.address, program.datapath(),
                                 [](const Instruction&) {});
    if (run.end == RunEnd::too_deep) {
        throw InputError{"routine '{}' nests loops and routines more than {} deep", routine.name,
                         max_call_depth};
    }
    if (run.end == RunEnd::too_long) {
        throw InputError{"routine '{}' runs more than {} instructions", routine.name,
                         max_run_length};
    }
}

}  // namespace

void link(Program& program, const std::vector<Routine>& routines,
          const std::vector<mpz_class>& constants) {
    Allocator allocator{program, routines, constants};
    std::vector<Instruction>& instructions = program.instructions;
    for (const Routine& routine : routines) {
        const auto start = static_cast<unsigned>(instructions.size());
        for (const auto& part : routine.parts) {
            if (const auto* block = std::get_if<Block>(&part)) {
                allocator.emit(*block);
                continue;
            }
            Instruction& control = instructions.emplace_back(std::get<Instruction>(part));
            if (control.op == Op::call) {
                control.target =
                    static_cast<std::uint16_t>(program.routines[control.target].address);
            }
        }
        instructions.push_back({Op::ret});
        program.routines.push_back({routine.name, start,
                                    static_cast<unsigned>(instructions.size()) - start,
                                    routine.is_public});
    }

    const Machine& machine = program.machine;
    if (instructions.size() > machine.program_words) {
        throw InputError{"the program has {} words, and {} holds {}", instructions.size(),
                         machine.name, machine.program_words};
    }
    if (const unsigned limit = std::min(machine.registers, queue_base);
        allocator.registers_used() > limit) {
        throw InputError{
            "the program needs {} registers ({} variables, {} constants, {} temporaries), and {} "
            "has {}",
            allocator.registers_used(),
            program.first_constant,
            program.constants.size(),
            program.temporaries,
            machine.name,
            limit};
    }
    for (const Label& routine : program.routines) {
        if (routine.is_public) {
            check_run(program, routine);
        }
    }
}

}  // namespace pqvp::microcode
