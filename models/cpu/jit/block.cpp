#include "models/cpu/jit/block.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace pqvp::models::jit {
namespace {

constexpr std::size_t max_instructions = 256;

bool is_translatable(const Instruction& instruction, std::uint32_t pc, const Hart& hart) {
    const Op op = instruction.op;
    if ((op == Op::jal || is_branch(op)) && !hart.is_aligned(pc + instruction.imm)) {
        return false;
    }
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
        if (i != 0 && (rest[i].has_second_try() || rest.front().has_second_try())) {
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

void place_second_tries(Block& block) {
    Machine& machine = block.machine;
    // Hooks must have heard of all that came before an access, and watches are the interpreter's.
    const bool calls_devices =
        !machine.hooks.instrument_code() && !machine.memory.watches_devices();
    for (std::size_t i = 0; i < block.entries.size(); ++i) {
        Block::Entry& entry = block.entries[i];
        const Op op = entry.instruction.op;
        const std::optional<std::uint32_t> address = machine.odd_accesses.find(entry.pc);
        if (!accesses_memory(entry.instruction) || !address) {
            continue;
        }
        const std::int64_t prepaid = Budget::cost(machine.plain_wait(op), 0);
        const auto direct = machine.memory.direct_at(*address, is_store(op));
        if (direct && direct->wait <= Block::max_cycles) {
            entry.lone_access = {direct->range, direct->host_offset,
                                 Budget::cost(direct->wait, 0) - prepaid};
        } else if (calls_devices && !machine.memory.is_memory(*address, 1)) {
            const bool is_last = i + 1 == block.entries.size();
            entry.device_site = std::make_unique<DeviceSite>(DeviceSite{
                .pc = entry.pc,
                .instruction = entry.instruction,
                .pipeline = is_last ? block.next.pipeline() : block.entries[i + 1].pipeline,
                .unspent = Budget::cost(block.cycles - entry.issues_at, block.entries.size() - i),
                .prepaid_wait = prepaid});
            block.is_pointed_to = true;
        }
    }
}

bool closes_loop(const Block& block) {
    const Block::Entry& last = block.entries.back();
    return (is_branch(last.instruction.op) || last.instruction.op == Op::jal) &&
           last.pc + last.instruction.imm == block.origin.pc();
}

void place_cache_lines(Block& block) {
    const InstructionCache& cache = block.machine.icache;
    std::vector<std::uint32_t> lines;
    bool has_rivals = false;
    for (Block::Entry& entry : block.entries) {
        for (const std::uint32_t line : {cache.line_of(entry.pc), cache.line_of(entry.pc + 2)}) {
            if (lines.empty() || lines.back() != line) {
                entry.new_lines.push_back({line, block.machine.fill_time(line)});
                has_rivals = has_rivals || std::ranges::any_of(lines, [&](std::uint32_t other) {
                                 return cache.are_rivals(line, other);
                             });
                lines.push_back(line);
            }
        }
    }
    block.loops_warm = !has_rivals && closes_loop(block);
    block.is_pointed_to = true;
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

Block form_block(Machine& machine, Origin origin) {
    Block block{.machine = machine,
                .origin = origin,
                .next = origin,
                .logs_operands = machine.hooks.on_operands != nullptr};
    const auto is_on_path = [&block](std::uint32_t address) {
        return std::ranges::find(block.entries, address, &Block::Entry::pc) != block.entries.end();
    };

    while (block.entries.size() < max_instructions) {
        const std::uint32_t pc = block.next.pc();
        if (!machine.memory.is_direct(pc, 4) || machine.breakpoints.contains(pc)) {
            break;
        }
        std::uint32_t bits = 0;
        Cycle unused = 0;
        machine.memory.fetch(pc, unused, bits);
        const Instruction instruction = decode(bits, machine.hart.isa);
        const Op op = instruction.op;
        Pipeline after = block.next.pipeline();
        const Cycles issues_at = block.cycles + machine.stall(after, pc, instruction);
        const Cycles done = issues_at + machine.timing.of(op) + machine.plain_wait(op);
        if (!is_translatable(instruction, pc, machine.hart) ||
            !machine.memory.is_executable(pc, instruction.length) ||
            done + machine.timing.taken > Block::max_cycles) {
            break;
        }
        block.entries.push_back({.pc = pc,
                                 .instruction = instruction,
                                 .pipeline = block.next.pipeline(),
                                 .cycles_before = block.cycles,
                                 .issues_at = issues_at,
                                 .flow = machine.hooks.flow_of_jump(instruction, pc)});
        block.cycles = done;
        block.next = op == Op::jal ? origin.moved_to(pc + instruction.imm)
                                   : origin.moved_to(pc + instruction.length, after);

        const bool loops = (is_branch(op) && static_cast<std::int32_t>(instruction.imm) <= 0) ||
                           (op == Op::jal && is_on_path(block.next.pc()));
        if (loops || op == Op::jalr) {
            break;
        }
    }

    // The block's cycles cover each way out, also that by its last branch.
    const auto reversed = block.entries | std::views::reverse;
    const auto last_branch = std::ranges::find_if(
        reversed, [](const Block::Entry& entry) { return is_branch(entry.instruction.op); });
    block.cycles_to_next = block.cycles;
    if (last_branch != reversed.end()) {
        block.cycles = std::max(block.cycles, block.cycles_if_taken(*last_branch));
    }
    block.is_pointed_to = block.logs_operands;
    place_second_tries(block);
    place_checks(block);
    if (origin.is_warm()) {
        block.loops_warm = !block.entries.empty() && closes_loop(block);
    } else if (machine.icache.exists() && !block.entries.empty()) {
        place_cache_lines(block);
    }
    return block;
}

}  // namespace pqvp::models::jit
