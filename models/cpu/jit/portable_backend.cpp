#include <deque>
#include <utility>

#include "models/cpu/jit/backend.h"
#include "models/cpu/jit/portable_code.h"

namespace pqvp::models::jit {
namespace portable {
namespace {

constexpr Op opposite(Op branch) {
    switch (branch) {
        case Op::beq: return Op::bne;
        case Op::bne: return Op::beq;
        case Op::blt: return Op::bge;
        case Op::bge: return Op::blt;
        case Op::bltu: return Op::bgeu;
        default: return Op::bltu;
    }
}

/// Writes the routine of a block, which pays for its longest way on entry.
class RoutineWriter {
public:
    RoutineWriter(const Block& block, Routine& routine, std::deque<Departure>& departures)
        : block_{block}, routine_{routine}, departures_{departures} {}

    std::vector<Link> write() {
        routine_.cost = Budget::cost(block_.cycles, block_.entries.size());
        routine_.origin = block_.origin;
        for (std::size_t index = 0; index < block_.entries.size(); ++index) {
            write_entry(index);
        }
        if (!block_.entries.back().jumps_indirectly()) {
            add({.op = Op::jal,
                 .departure = link(block_.next, block_.cycles_to_next, block_.entries.size())});
        }
        choose_performers(routine_.operations);
        return std::move(links_);
    }

private:
    void write_entry(std::size_t index) {
        const Block::Entry& entry = block_.entries[index];
        const auto [bits, imm, op, rd, rs1, rs2, length] = entry.instruction;
        if (!entry.new_lines.empty()) {
            add({.op = fetch_lines, .departure = to_interpreter(index)});
        }
        check_operands(index);
        if (is_branch(op)) {
            add({.op = entry.followed_to ? opposite(op) : op,
                 .rs1 = rs1,
                 .rs2 = rs2,
                 .departure = link(entry.turn.to, entry.turn.cycles, index + 1)});
        } else if (is_load(op) || is_store(op)) {
            add({op, rd != reg::zero ? rd : scratch, rs1, rs2, imm, to_interpreter(index)});
        } else if (entry.jumps_indirectly()) {
            jump_indirectly(entry);
        } else if (op == Op::jal || op == Op::jalr) {
            set(rd, entry.pc + length);
        } else if (op == Op::lui || op == Op::auipc) {
            set(rd, imm + (op == Op::auipc ? entry.pc : 0));
        } else if (rd != reg::zero) {
            add({op, rd, rs1, rs2, imm});
        }
    }

    /// A return to another place, a jump that traps, and a division that ends early, are the
    /// interpreter's.
    void check_operands(std::size_t index) {
        const Block::Entry& entry = block_.entries[index];
        const auto [bits, imm, op, rd, rs1, rs2, length] = entry.instruction;
        if (op == Op::jalr && entry.followed_to) {
            set(scratch, *entry.followed_to - imm);
            add({.op = Op::bne, .rs1 = rs1, .rs2 = scratch, .departure = to_interpreter(index)});
        } else if (op == Op::jalr && !block_.machine.hart.is_aligned(2)) {
            add({.op = Op::addi, .rs1 = rs1, .imm = imm});
            add({.op = Op::andi, .rs1 = scratch, .imm = 2});
            add({.op = Op::bne, .rs1 = scratch, .departure = to_interpreter(index)});
        } else if (is_divide(op) && block_.machine.timing.core.divide_by_zero != 0) {
            add({.op = Op::beq, .rs1 = rs2, .departure = to_interpreter(index)});
        }
    }

    void jump_indirectly(const Block::Entry& entry) {
        const auto [bits, imm, op, rd, rs1, rs2, length] = entry.instruction;
        if (rd == rs1) {
            add({.op = Op::addi, .rs1 = rs1});
        }
        set(rd, entry.pc + length);
        add({.op = Op::jalr,
             .rs1 = rd == rs1 ? scratch : rs1,
             .imm = imm,
             .departure = depart(block_.origin, block_.cycles_to_next, block_.entries.size())});
    }

    void add(const Operation& operation) { routine_.operations.push_back(operation); }

    void set(std::uint8_t rd, std::uint32_t value) {
        if (rd != reg::zero) {
            add({.op = Op::addi, .rd = rd, .imm = value});
        }
    }

    /// After so many cycles and instructions.
    Departure* depart(Origin next, Cycles cycles, std::size_t instructions) {
        departures_.push_back(
            {.refund = routine_.cost - Budget::cost(cycles, instructions), .next = next});
        return &departures_.back();
    }

    const Departure* link(Origin target, Cycles cycles, std::size_t instructions) {
        Departure* departure = depart(target, cycles, instructions);
        links_.push_back({target, departure});
        return departure;
    }

    const Departure* to_interpreter(std::size_t index) {
        const Block::Entry& entry = block_.entries[index];
        Departure* departure =
            depart(block_.origin.moved_to(entry.pc, entry.pipeline), entry.cycles_before, index);
        departure->exit = Exit::not_plain;
        departure->entry = block_.is_pointed_to ? &entry : nullptr;
        return departure;
    }

    const Block& block_;
    Routine& routine_;
    std::deque<Departure>& departures_;
    std::vector<Link> links_;
};

class PortableBackend final : public Backend {
public:
    explicit PortableBackend(Machine& machine) : machine_{machine} {}

    Translation translate(const Block& block, const JumpTable& jump_table,
                          const Counters* /*counters*/) override {
        Routine& routine = routines_.emplace_back();
        routine.jump_table = &jump_table;
        instructions_ += block.entries.size();
        return {&routine, RoutineWriter{block, routine, departures_}.write()};
    }

    void connect(const Link& link, Code code) override {
        static_cast<Departure*>(link.jump)->code = code;
    }

    void enter(Visit& visit, Code code) override {
        run(machine_, visit, *static_cast<const Routine*>(code));
    }

    [[nodiscard]] Code untranslated() const override { return &portable::untranslated; }
    [[nodiscard]] bool can_instrument() const override { return false; }
    [[nodiscard]] bool has_room() const override { return instructions_ < max_instructions; }

    void clear() override {
        routines_.clear();
        departures_.clear();
        instructions_ = 0;
    }

private:
    static constexpr std::size_t max_instructions = std::size_t{1} << 20;

    Machine& machine_;
    std::deque<Routine> routines_;
    std::deque<Departure> departures_;
    std::size_t instructions_ = 0;
};

}  // namespace
}  // namespace portable

std::unique_ptr<Backend> make_portable_backend(Machine& machine) {
    return std::make_unique<portable::PortableBackend>(machine);
}

}  // namespace pqvp::models::jit
