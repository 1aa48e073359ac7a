#include "models/cpu/jit/block.h"

#include <algorithm>
#include <span>

#include "models/cpu/jit/runtime.h"

namespace pqvp::models::jit {
namespace {

constexpr std::size_t max_instructions = 256;

bool is_translatable(const Instruction& instruction) {
    const Op op = instruction.op;
    return ((op >= Op::lui && op <= Op::remu) || op == Op::fence) && !instruction.switches_stack();
}

bool accesses_memory(const Instruction& instruction) {
    return is_load(instruction.op) || is_store(instruction.op);
}

/// Gives the first of `rest` a check, and marks in `covered` the later accesses that it serves:
/// those through the same value of the same register, up to the next branch. A device may change
/// what is plain, so they end at a call to one too.
void share_check(std::span<Block::Entry> rest, std::span<char> covered) {
    const Instruction& first = rest.front().instruction;
    const auto is_aligned = [](const Instruction& access) {
        return access.imm % access_size(access.op) == 0;
    };
    AccessCheck check;
    auto low = static_cast<std::int32_t>(first.imm);
    std::int32_t high = low;

    for (std::size_t i = 0; i < rest.size() && !is_branch(rest[i].instruction.op); ++i) {
        const Instruction& next = rest[i].instruction;
        if (i != 0 && (rest[i].device_site || rest.front().device_site)) {
            break;
        }
        const auto offset = static_cast<std::int32_t>(next.imm);
        // The last access begins at `high`, and rounding `low` down adds up to three bytes.
        constexpr std::int32_t max_spread = AddressSpace::granule_size - 8;
        const bool joins = accesses_memory(next) && next.rs1 == first.rs1 && covered[i] == 0 &&
                           is_aligned(first) && is_aligned(next) &&
                           std::max(high, offset) - std::min(low, offset) <= max_spread;
        if (i == 0 || joins) {
            covered[i] = 1;
            low = std::min(low, offset);
            high = std::max(high, offset);
            check.alignment = std::max(check.alignment, access_size(next.op));
            check.kind = is_store(next.op) ? AddressSpace::plain_stores : check.kind;
        }
        if (next.rd == first.rs1) {
            break;
        }
    }
    check.offset = is_aligned(first) ? low & ~(check.alignment - 1) : first.imm;
    rest.front().check = check;
}

void place_device_sites(Block& block, const Machine& machine) {
    // Hooks must have heard of all that came before an access, and watches are the interpreter's.
    if (machine.hooks.instrument_code() || machine.memory.watches_devices()) {
        return;
    }
    for (std::size_t i = 0; i < block.entries.size(); ++i) {
        Block::Entry& entry = block.entries[i];
        if (accesses_memory(entry.instruction) && machine.device_users.contains(entry.pc)) {
            entry.device_site = std::make_unique<DeviceSite>(
                entry.pc, entry.instruction,
                Budget::cost(block.cycles - entry.cycles_before, block.entries.size() - i));
            block.is_pointed_to = true;
        }
    }
}

void place_checks(Block& block) {
    std::vector<char> covered(block.entries.size());
    for (std::size_t i = 0; i < block.entries.size(); ++i) {
        if (accesses_memory(block.entries[i].instruction) && covered[i] == 0) {
            share_check(std::span{block.entries}.subspan(i), std::span{covered}.subspan(i));
        }
    }
}

}  // namespace

Block form_block(Machine& machine, std::uint32_t pc) {
    Block block{.logs_operands = machine.hooks.on_operands != nullptr};
    const auto is_on_path = [&block](std::uint32_t address) {
        return std::ranges::find(block.entries, address, &Block::Entry::pc) != block.entries.end();
    };

    while (block.entries.size() < max_instructions && block.cycles < Block::max_cycles &&
           machine.memory.is_direct(pc, 4) && !machine.breakpoints.contains(pc)) {
        std::uint32_t bits = 0;
        machine.memory.fetch(pc, machine.hart.cycle, bits);
        const Instruction instruction = decode(bits);
        if (!is_translatable(instruction)) {
            break;
        }
        block.entries.push_back({.pc = pc,
                                 .instruction = instruction,
                                 .cycles_before = block.cycles,
                                 .flow = machine.hooks.flow_of_jump(instruction, pc)});
        block.cycles += machine.timing.of(instruction.op);
        pc += instruction.op == Op::jal ? instruction.imm : instruction.length;

        const bool loops =
            (is_branch(instruction.op) && static_cast<std::int32_t>(instruction.imm) <= 0) ||
            (instruction.op == Op::jal && is_on_path(pc));
        if (loops || instruction.op == Op::jalr) {
            break;
        }
    }

    if (!block.entries.empty() && is_branch(block.entries.back().instruction.op)) {
        block.cycles += Timing::refetch;
    }
    block.next_pc = pc;
    block.is_pointed_to = block.logs_operands;
    place_device_sites(block, machine);
    place_checks(block);
    return block;
}

}  // namespace pqvp::models::jit
