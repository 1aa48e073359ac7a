#include <algorithm>
#include <bit>
#include <cstddef>

#include "models/cpu/jit/x86_backend.h"
#include "models/cpu/jit/x86_operations.h"

namespace pqvp::models::jit {
namespace {

namespace x86 = asmjit::x86;
using asmjit::Label;

/// fetch() as a Helper.
[[gnu::flatten]] std::int64_t fetch_through_cache(std::uint64_t machine, std::uint64_t entry,
                                                  std::uint64_t budget) noexcept {
    return fetch(*std::bit_cast<Machine*>(machine), *std::bit_cast<const Block::Entry*>(entry),
                 static_cast<std::int64_t>(budget));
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
        a_.jl(out_of_budget);  // Unlike js, the host fuses it with the subtraction.
        if (counters_ != nullptr) {
            increment(counters_->entries);
        }
        for (std::size_t index = 0; index < block_.entries.size(); ++index) {
            emit_entry(index);
        }
        if (!block_.entries.back().jumps_indirectly()) {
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
        turn,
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

    /// Whether it is likely to leave the block, or calls out.
    static bool may_leave(const Block::Entry& entry) {
        return (is_branch(entry.instruction.op) && !entry.followed_to) ||
               entry.jumps_indirectly() || entry.has_second_try();
    }

    /// For indexes in rising order. To look further than `horizon` costs more than it gains.
    std::span<const Block::Entry> run_from(std::size_t index) {
        constexpr std::size_t horizon = 64;
        run_end_ = std::max(run_end_, index);
        while (run_end_ < block_.entries.size() && !may_leave(block_.entries[run_end_])) {
            ++run_end_;
        }
        return std::span{block_.entries}.subspan(index, std::min(run_end_ - index, horizon));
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
        if (entry.jumps_indirectly()) {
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
        if (entry.jumps_indirectly()) {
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

    /// A return to another place, a jump that traps, and a division that ends early, are the
    /// interpreter's.
    void check_operands(std::size_t index) {
        const Instruction& instruction = block_.entries[index].instruction;
        const std::optional<std::uint32_t> expected = block_.entries[index].followed_to;
        if (instruction.op == Op::jalr && expected) {
            a_.cmp(operations_.in_register(instruction.rs1, x86::eax),
                   static_cast<std::int32_t>(*expected - instruction.imm));
            a_.jne(side_exit(Reason::unusual_operand, index));
        } else if (instruction.op == Op::jalr && !block_.machine.hart.is_aligned(2)) {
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
        if (entry.followed_to) {
            a_.j(x86::negateCond(taken), side_exit(Reason::turn, index));
        } else if (index + 1 < block_.entries.size() || entry.turn.cycles != block_.cycles) {
            a_.j(taken, side_exit(Reason::turn, index));
        } else {
            link(x86::Inst::jccFromCond(taken),
                 block_.loops_warm ? entry.turn.to.warmed() : entry.turn.to);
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
            call_device(entry, side_exit.resume);
        }

        places_.restore(a_);
        const bool turns = side_exit.reason == Reason::turn;
        const std::size_t retired = side_exit.index + (turns ? 1 : 0);
        refund_all_but(turns ? entry.turn.cycles : entry.cycles_before, retired);
        if (counters_ != nullptr) {
            increment(counters_->left_before + retired);
        }
        if (turns) {
            return link(x86::Inst::kIdJmp, entry.turn.to);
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

    /// Falls through if translated code must be left.
    void call_device(const Block::Entry& entry, const Label& resume) {
        const Instruction& instruction = entry.instruction;
        const bool is_write = is_store(instruction.op);
        for (const auto& [guest, held] : host::pinned) {
            a_.mov(host::slot_of(guest), held);
        }
        operations_.sum_into(x86::eax, instruction.rs1, instruction.imm);
        a_.mov(x86::edx, x86::eax);
        a_.mov(x86::rdi, x86::qword_ptr(x86::rsp, host::visit_offset));
        a_.mov(x86::rdi, x86::qword_ptr(x86::rdi, offsetof(Visit, device_calls)));
        a_.mov(x86::rsi, asmjit::imm(entry.device_site.get()));
        a_.lea(x86::rcx, host::slot_of(0));
        a_.mov(x86::r8, host::budget);
        a_.mov(x86::rax,
               asmjit::imm(is_write ? DeviceCalls::call<true> : DeviceCalls::call<false>));
        a_.call(x86::rax);
        for (const auto& [guest, held] : host::pinned) {
            if (!host::survives_calls(held) || guest == instruction.rd) {
                a_.mov(held, host::slot_of(guest));
            }
        }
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
        if (entry.jumps_indirectly()) {
            a_.mov(to, x86::eax);
        } else {
            a_.mov(to, entry.followed_to.value_or(entry.pc + entry.instruction.imm));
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
    std::size_t run_end_ = 0;
    std::vector<SideExit> side_exits_;
    std::vector<OpenLink> links_;
};

}  // namespace

Translation emit_block(CodeBuffer& buffer, const Block& block, const Gates& gates,
                       const JumpTable& jump_table, const Counters* counters) {
    std::vector<Link> links;
    const Code code = buffer.append([&](x86::Assembler& assembler) {
        links = BlockEmitter{assembler, block, gates, jump_table, counters}.emit(buffer.next());
    });
    return {code, std::move(links)};
}

}  // namespace pqvp::models::jit
