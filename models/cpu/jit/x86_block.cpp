#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>

#include "models/cpu/jit/x86_backend.h"
#include "models/cpu/jit/x86_operations.h"

namespace pqvp::models::jit {
namespace {

namespace x86 = asmjit::x86;
using asmjit::Label;

/// A Helper. Gives the budget that is left, or a negative one, with no effect, if it is too small.
[[gnu::flatten]] std::int64_t fetch_through_cache(std::uint64_t machine_address,
                                                  std::uint64_t entry_address,
                                                  std::uint64_t budget) noexcept {
    Machine& machine = *std::bit_cast<Machine*>(machine_address);
    const auto& entry = *std::bit_cast<const Block::Entry*>(entry_address);
    const CacheLine& first = entry.new_lines.front();
    const CacheLine& last = entry.new_lines.back();
    const bool lacks_first = !machine.icache.holds(first.address);
    const bool lacks_last = &last != &first && !machine.icache.holds(last.address);
    const Cycles penalty = (lacks_first ? first.fill_time : 0) + (lacks_last ? last.fill_time : 0);
    const std::int64_t left = static_cast<std::int64_t>(budget) - Budget::cost(penalty, 0);
    if (penalty != 0 && left >= 0) {
        machine.count_miss(entry.pc);
        if (lacks_first) {
            machine.icache.fill(first.address);
        }
        if (lacks_last) {
            machine.icache.fill(last.address);
        }
    }
    return left;
}

/// Emits a block. It pays for its longest way on entry, and an earlier exit takes the rest back.
class BlockEmitter {
public:
    BlockEmitter(x86::Assembler& assembler, const Block& block, const Gates& gates,
                 const JumpTable& jump_table, const Counters* counters)
        : a_{assembler},
          operations_{assembler, places_, gates},
          block_{block},
          gates_{gates},
          jump_table_{jump_table},
          counters_{counters},
          cost_{Budget::cost(block.cycles, block.entries.size())} {}

    /// Gives the links, for code that will lie at `base`.
    std::vector<Link> emit(std::uint8_t* base) {
        const Label out_of_budget = a_.newLabel();
        a_.sub(host::budget, cost_);
        a_.js(out_of_budget);
        if (counters_ != nullptr) {
            increment(counters_->entries);
        }
        for (std::size_t index = 0; index < block_.entries.size(); ++index) {
            emit_entry(index);
        }
        if (block_.entries.back().instruction.op != Op::jalr) {
            places_.restore(a_);
            refund_all_but(block_.cycles_to_next, block_.entries.size());
            const bool loops = block_.loops_warm && block_.entries.back().instruction.op == Op::jal;
            link(x86::Inst::kIdJmp, loops ? block_.next.warmed() : block_.next);
        }

        for (const SideExit& side_exit : side_exits_) {
            emit_side_exit(side_exit);
        }
        a_.bind(out_of_budget);
        a_.add(host::budget, cost_);
        leave(Exit::out_of_budget, block_.origin);

        std::vector<Link> links;
        for (const OpenLink& open : links_) {
            a_.bind(open.unconnected);
            leave(Exit::no_code, open.target);
            links.push_back({open.target, base + open.jump_end});
        }
        return links;
    }

private:
    enum class Reason {
        taken_branch,
        failed_check,
        unusual_operand,
        unknown_line  ///< The cache may not hold it.
    };

    struct SideExit {
        Reason reason;
        Label label;
        std::size_t index;
        Places places;
        Label resume;  ///< For one that may come back.
    };

    struct OpenLink {
        Label unconnected;
        Origin target;
        std::size_t jump_end;
    };

    /// In fewer instructions, a lent register does not earn the cost of moving it back.
    static constexpr std::size_t shortest_run = 16;

    static bool may_leave(const Block::Entry& entry) {
        return is_branch(entry.instruction.op) || entry.instruction.op == Op::jalr ||
               entry.has_second_try();
    }

    [[nodiscard]] std::span<const Block::Entry> run_from(std::size_t index) const {
        const auto rest = std::span{block_.entries}.subspan(index);
        return {rest.begin(), std::ranges::find_if(rest, may_leave)};
    }

    void emit_entry(std::size_t index) {
        const Block::Entry& entry = block_.entries[index];
        const Instruction& instruction = entry.instruction;
        if (may_leave(entry)) {
            places_.restore(a_);
        }
        if (!entry.new_lines.empty()) {
            check_cache(index);
        }
        if (entry.check) {
            emit_check(instruction.rs1, *entry.check, side_exit(Reason::failed_check, index));
        }
        check_operands(index);
        if (block_.logs_operands) {
            log_operands(entry);
        }
        if (is_branch(instruction.op)) {
            emit_branch(index);
            return;
        }
        if (instruction.op == Op::jalr) {
            operations_.sum_into(x86::eax, instruction.rs1, instruction.imm);
            a_.and_(x86::eax, -2);
        }
        if (entry.flow) {
            log_flow(index);
        }
        if (const auto run = run_from(index); run.size() >= shortest_run) {
            places_.make_room(a_, run);
        }
        operations_.emit(instruction, entry.pc);
        if (entry.has_second_try()) {
            a_.bind(side_exits_.back().resume);
        }
        if (counters_ != nullptr && instruction.rd == reg::sp) {
            track_stack();
        }
        if (instruction.op == Op::jalr) {
            refund_all_but(block_.cycles_to_next, block_.entries.size());
            jump_to_eax();
        }
    }

    void check_cache(std::size_t index) {
        const Label unknown = side_exit(Reason::unknown_line, index);
        for (const auto [line, fill_time] : block_.entries[index].new_lines) {
            const auto hint = std::bit_cast<std::uintptr_t>(block_.machine.icache.hint_for(line));
            a_.movabs(x86::eax, x86::dword_ptr_abs(hint));
            a_.cmp(x86::eax, static_cast<std::int32_t>(line));
            a_.jne(unknown);
        }
        a_.bind(side_exits_.back().resume);
    }

    /// A jump that traps, and a division that ends early, are the interpreter's.
    void check_operands(std::size_t index) {
        const Instruction& instruction = block_.entries[index].instruction;
        if (instruction.op == Op::jalr && !block_.machine.hart.is_aligned(2)) {
            operations_.sum_into(x86::eax, instruction.rs1, instruction.imm);
            a_.test(x86::al, 2);
            a_.jnz(side_exit(Reason::unusual_operand, index));
        } else if (is_divide(instruction.op) && block_.machine.timing.core.divide_by_zero != 0) {
            a_.cmp(operations_.in_register(instruction.rs2, x86::eax), 0);
            a_.jz(side_exit(Reason::unusual_operand, index));
        }
    }

    void emit_check(unsigned base, const AccessCheck& check, const Label& failed) {
        operations_.sum_into(x86::eax, base, check.offset);
        if (check.alignment > 1) {
            a_.test(x86::al, check.alignment - 1);
            a_.jnz(failed);
        }
        a_.shr(x86::eax, AddressSpace::granule_bits);
        a_.test(x86::byte_ptr(host::granule_flags, x86::rax), check.kind);
        a_.jz(failed);
    }

    void emit_branch(std::size_t index) {
        const Block::Entry& entry = block_.entries[index];
        const x86::CondCode taken = operations_.compare_for_branch(entry.instruction);
        if (index + 1 < block_.entries.size()) {
            a_.j(taken, side_exit(Reason::taken_branch, index));
        } else {
            link(x86::Inst::jccFromCond(taken),
                 block_.loops_warm ? target_of(entry).warmed() : target_of(entry));
        }
    }

    void jump_to_eax() {
        static_assert(sizeof(JumpTable::Slot) == 16);
        const x86::Gpq slot = x86::rcx;
        const Label table_address = a_.newLabel();
        const Origin context = block_.origin.moved_to(0);
        if (context.bits != 0) {
            a_.mov(x86::rcx, context.bits);
            a_.or_(x86::rax, x86::rcx);
        }
        a_.lea(slot.r32(), x86::ptr(JumpTable::spread(context.context()) * sizeof(JumpTable::Slot),
                                    x86::rax, 3));
        a_.and_(slot.r32(), (JumpTable::size - 1) * sizeof(JumpTable::Slot));
        a_.add(slot, x86::qword_ptr(table_address));
        a_.cmp(x86::qword_ptr(slot, offsetof(JumpTable::Slot, origin)), x86::rax);
        a_.jne(asmjit::imm(gates_.exit(Exit::no_code)));
        a_.jmp(x86::qword_ptr(slot, offsetof(JumpTable::Slot, code)));
        a_.bind(table_address);
        a_.embedUInt64(std::bit_cast<std::uintptr_t>(jump_table_.data()));
    }

    [[nodiscard]] Origin target_of(const Block::Entry& branch) const {
        return block_.origin.moved_to(branch.pc + branch.instruction.imm);
    }

    Label side_exit(Reason reason, std::size_t index) {
        side_exits_.push_back({reason, a_.newLabel(), index, places_, a_.newLabel()});
        return side_exits_.back().label;
    }

    void emit_side_exit(const SideExit& side_exit) {
        const Block::Entry& entry = block_.entries[side_exit.index];
        a_.bind(side_exit.label);
        places_ = side_exit.places;
        if (side_exit.reason == Reason::unknown_line) {
            fetch_line(entry, side_exit.resume);
        } else if (side_exit.reason == Reason::failed_check && entry.lone_access) {
            try_lone_access(entry, side_exit.resume);
        } else if (side_exit.reason == Reason::failed_check && entry.device_site) {
            a_.mov(x86::rcx, asmjit::imm(entry.device_site.get()));
            a_.call(asmjit::imm(gates_.call_device));
            a_.jns(side_exit.resume);
        }

        places_.restore(a_);
        const bool is_taken = side_exit.reason == Reason::taken_branch;
        const std::size_t retired = side_exit.index + (is_taken ? 1 : 0);
        refund_all_but(is_taken ? block_.cycles_if_taken(entry) : entry.cycles_before, retired);
        if (counters_ != nullptr) {
            increment(counters_->left_before + retired);
        }
        if (is_taken) {
            return link(x86::Inst::kIdJmp, target_of(entry));
        }
        operations_.sum_into(x86::ecx, entry.check ? entry.instruction.rs1 : reg::zero,
                             entry.check ? entry.check->offset : 0);
        leave(Exit::not_plain, block_.origin.moved_to(entry.pc, entry.pipeline));
    }

    /// Falls through if the miss might pass the next event.
    void fetch_line(const Block::Entry& entry, const Label& resume) {
        operations_.prepare_call(fetch_through_cache);
        a_.mov(host::third_argument(), host::budget);
        a_.mov(x86::rax, asmjit::imm(&block_.machine));
        a_.mov(x86::rcx, asmjit::imm(&entry));
        a_.call(asmjit::imm(gates_.call_helper));
        a_.test(x86::rax, x86::rax);
        a_.cmovns(host::budget, x86::rax);
        a_.jns(resume);
    }

    /// Falls through if the access is not as it was seen to be.
    void try_lone_access(const Block::Entry& entry, const Label& resume) {
        const Instruction& instruction = entry.instruction;
        const auto [memory, host_offset, extra_cost] = *entry.lone_access;
        const x86::Mem main_offset = x86::qword_ptr(x86::rsp, host::spill_offset);
        const Label failed = a_.newLabel();
        emit_check(
            instruction.rs1,
            {instruction.imm, access_size(instruction.op),
             is_store(instruction.op) ? AddressSpace::lone_stores : AddressSpace::lone_loads},
            failed);
        operations_.sum_into(x86::eax, instruction.rs1, instruction.imm - memory.base);
        a_.cmp(x86::eax, static_cast<std::int32_t>(memory.size - 1));
        a_.ja(failed);
        a_.cmp(host::budget, extra_cost);
        a_.jl(failed);
        a_.sub(host::budget, extra_cost);

        if (block_.logs_operands) {
            log_operands(entry);
        }
        a_.mov(main_offset, host::memory);
        a_.mov(host::memory, host_offset);
        operations_.emit(instruction, entry.pc);
        a_.mov(host::memory, main_offset);
        a_.jmp(resume);
        a_.bind(failed);
    }

    void refund_all_but(Cycles cycles, std::size_t instructions) {
        if (const std::int64_t refund = cost_ - Budget::cost(cycles, instructions); refund != 0) {
            a_.add(host::budget, refund);
        }
    }

    void link(asmjit::InstId jump, Origin target) {
        const Label unconnected = a_.newLabel();
        a_.long_().emit(jump, unconnected);
        links_.push_back({unconnected, target, a_.offset()});
    }

    void leave(Exit reason, Origin next) {
        a_.mov(x86::rax, next.bits);
        a_.jmp(asmjit::imm(gates_.exit(reason)));
    }

    void increment(const std::uint64_t* counter) {
        a_.mov(x86::rcx, asmjit::imm(counter));
        a_.inc(x86::qword_ptr(x86::rcx));
    }

    /// Points rcx at a new entry of a log.
    void append_to_log(std::size_t cursor_offset, std::size_t entry_size) {
        const x86::Mem cursor =
            x86::qword_ptr(x86::rsp, host::logs_offset + static_cast<int>(cursor_offset));
        a_.mov(x86::rcx, cursor);
        a_.add(cursor, entry_size);
    }

    /// Keeps eax, which holds the target of an indirect jump.
    void log_flow(std::size_t index) {
        const Block::Entry& entry = block_.entries[index];
        const Cycles unspent =
            block_.cycles - entry.issues_at - block_.machine.timing.of(entry.instruction.op);
        const x86::Mem to = x86::dword_ptr(x86::rcx, offsetof(FlowEvent, to));
        const x86::Mem budget = x86::qword_ptr(x86::rcx, offsetof(FlowEvent, cycle));
        append_to_log(offsetof(LogCursors, flows), sizeof(FlowEvent));
        a_.mov(x86::dword_ptr(x86::rcx, offsetof(FlowEvent, kind)), *entry.flow);
        a_.mov(x86::dword_ptr(x86::rcx, offsetof(FlowEvent, from)), entry.pc);
        if (entry.instruction.op == Op::jalr) {
            a_.mov(to, x86::eax);
        } else {
            a_.mov(to, entry.pc + entry.instruction.imm);
        }
        a_.mov(budget, host::budget);
        a_.add(budget, Budget::cost(unspent, 0));
    }

    void log_operands(const Block::Entry& entry) {
        append_to_log(offsetof(LogCursors, operands), sizeof(Operands));
        a_.mov(x86::rax, asmjit::imm(&entry.instruction));
        a_.mov(x86::ptr(x86::rcx, offsetof(Operands, instruction)), x86::rax);
        a_.mov(x86::dword_ptr(x86::rcx, offsetof(Operands, pc)), entry.pc);
        a_.mov(x86::ptr(x86::rcx, offsetof(Operands, rs1_value)),
               operations_.in_register(entry.instruction.rs1, x86::eax));
        a_.mov(x86::ptr(x86::rcx, offsetof(Operands, rs2_value)),
               operations_.in_register(entry.instruction.rs2, x86::eax));
    }

    void track_stack() {
        const Label unchanged = a_.newLabel();
        const x86::Gpd sp = operations_.in_register(reg::sp, x86::eax);
        a_.mov(x86::rcx, asmjit::imm(counters_->lowest_sp));
        a_.cmp(sp, x86::dword_ptr(x86::rcx));
        a_.jae(unchanged);
        a_.test(sp, sp);
        a_.jz(unchanged);
        a_.mov(x86::dword_ptr(x86::rcx), sp);
        a_.bind(unchanged);
    }

    x86::Assembler& a_;
    Places places_;
    Operations operations_;
    const Block& block_;
    const Gates& gates_;
    const JumpTable& jump_table_;
    const Counters* counters_;
    std::int64_t cost_;
    std::vector<SideExit> side_exits_;
    std::vector<OpenLink> links_;
};

}  // namespace

void Link::connect(Code code) const {
    const auto displacement = static_cast<std::int32_t>(code - jump_end);
    std::memcpy(jump_end - sizeof displacement, &displacement, sizeof displacement);
}

Translation emit_block(CodeBuffer& buffer, const Block& block, const Gates& gates,
                       const JumpTable& jump_table, const Counters* counters) {
    std::vector<Link> links;
    const Code code = buffer.append([&](x86::Assembler& assembler) {
        links = BlockEmitter{assembler, block, gates, jump_table, counters}.emit(buffer.next());
    });
    return {code, std::move(links)};
}

}  // namespace pqvp::models::jit
