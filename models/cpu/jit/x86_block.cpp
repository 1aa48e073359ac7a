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

/// Emits a block. It pays for its longest way on entry, and an earlier exit takes the rest back.
class BlockEmitter {
public:
    BlockEmitter(x86::Assembler& assembler, const Block& block, const Gates& gates,
                 const JumpTable& jump_table, const Counters* counters)
        : a_{assembler},
          operations_{assembler, places_},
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
            link(x86::Inst::kIdJmp, block_.next_pc);
        }

        for (const SideExit& side_exit : side_exits_) {
            emit_side_exit(side_exit);
        }
        a_.bind(out_of_budget);
        a_.add(host::budget, cost_);
        leave(Exit::out_of_budget, block_.entries.front().pc);

        std::vector<Link> links;
        for (const OpenLink& open : links_) {
            a_.bind(open.unconnected);
            leave(Exit::no_code, open.target_pc);
            links.push_back({open.target_pc, base + open.jump_end});
        }
        return links;
    }

private:
    /// A taken branch, or a failed check.
    struct SideExit {
        Label label;
        std::size_t index;
        Places places;
        Label resume;  ///< After a call to a device.
    };

    struct OpenLink {
        Label unconnected;
        std::uint32_t target_pc;
        std::size_t jump_end;
    };

    /// In fewer instructions, a lent register does not earn the cost of moving it back.
    static constexpr std::size_t shortest_run = 16;

    static bool may_leave(const Block::Entry& entry) {
        return is_branch(entry.instruction.op) || entry.instruction.op == Op::jalr ||
               entry.device_site;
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
        if (entry.check) {
            emit_check(instruction.rs1, *entry.check, side_exit(index));
        }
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
        if (entry.device_site) {
            a_.bind(side_exits_.back().resume = a_.newLabel());
        }
        if (counters_ != nullptr && instruction.rd == reg::sp) {
            track_stack();
        }
        if (instruction.op == Op::jalr) {
            jump_to_eax();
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
            a_.j(taken, side_exit(index));
        } else {
            link(x86::Inst::jccFromCond(taken), entry.pc + entry.instruction.imm);
            a_.add(host::budget, Budget::cost(Timing::refetch, 0));
        }
    }

    void jump_to_eax() {
        static_assert(sizeof(JumpTable::Slot) == 16);
        const x86::Gpq slot = x86::rcx;
        const Label table_address = a_.newLabel();
        a_.lea(slot.r32(), x86::ptr(0, x86::rax, 3));
        a_.and_(slot.r32(), (JumpTable::size - 1) * sizeof(JumpTable::Slot));
        a_.add(slot, x86::qword_ptr(table_address));
        a_.cmp(x86::dword_ptr(slot, offsetof(JumpTable::Slot, pc)), x86::eax);
        a_.jne(asmjit::imm(gates_.exit(Exit::no_code)));
        a_.jmp(x86::qword_ptr(slot, offsetof(JumpTable::Slot, code)));
        a_.bind(table_address);
        a_.embedUInt64(std::bit_cast<std::uintptr_t>(jump_table_.data()));
    }

    Label side_exit(std::size_t index) {
        return side_exits_.emplace_back(SideExit{a_.newLabel(), index, places_}).label;
    }

    void emit_side_exit(const SideExit& side_exit) {
        const Block::Entry& entry = block_.entries[side_exit.index];
        const std::size_t retired = entry.check ? side_exit.index : side_exit.index + 1;
        const Cycles spent =
            block_.entries[retired].cycles_before + (entry.check ? 0 : Timing::refetch);

        a_.bind(side_exit.label);
        places_ = side_exit.places;
        places_.restore(a_);
        if (entry.device_site) {
            a_.mov(x86::rcx, asmjit::imm(entry.device_site.get()));
            a_.call(asmjit::imm(gates_.call_device));
            a_.jns(side_exit.resume);
        }
        a_.add(host::budget, cost_ - Budget::cost(spent, retired));
        if (counters_ != nullptr) {
            increment(counters_->left_before + retired);
        }
        if (entry.check) {
            operations_.sum_into(x86::ecx, entry.instruction.rs1, entry.check->offset);
            leave(Exit::not_plain, entry.pc);
        } else {
            link(x86::Inst::kIdJmp, entry.pc + entry.instruction.imm);
        }
    }

    void link(asmjit::InstId jump, std::uint32_t target_pc) {
        const Label unconnected = a_.newLabel();
        a_.long_().emit(jump, unconnected);
        links_.push_back({unconnected, target_pc, a_.offset()});
    }

    void leave(Exit reason, std::uint32_t pc) {
        a_.mov(x86::eax, pc);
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
        const Cycles unspent = index + 1 < block_.entries.size()
                                   ? block_.cycles - block_.entries[index + 1].cycles_before
                                   : 0;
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

void Link::connect(Code target) const {
    const auto displacement = static_cast<std::int32_t>(target - jump_end);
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
