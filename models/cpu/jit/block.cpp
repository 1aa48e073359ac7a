#include "models/cpu/jit/block.h"

#include <algorithm>
#include <span>
#include <utility>

#include "models/cpu/jit/access_checks.h"

namespace pqvp::models::jit {
namespace {

constexpr std::size_t max_instructions = 256;

/// The passes of a loop share their checks, and one payment. But no block can be entered when an
/// event is nearer than its end.
constexpr std::size_t max_unrolled_instructions = 96;
constexpr Cycles max_unrolled_cycles = 256;
constexpr unsigned max_passes = 8;

bool is_translatable(const Instruction& instruction, std::uint32_t pc, const Hart& hart) {
    const Op op = instruction.op;
    if ((op == Op::jal || is_branch(op)) && !hart.is_aligned(pc + instruction.imm)) {
        return false;
    }
    return ((op >= Op::lui && op <= Op::remu) || op == Op::fence) && !instruction.switches_stack();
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
        if (!entry.accesses_memory() || !address) {
            continue;
        }
        const std::int64_t prepaid = Budget::cost(machine.plain_wait(op), 0);
        const auto direct = machine.memory.direct_at(*address, is_store(op));
        if (direct && direct->wait <= Block::max_cycles) {
            entry.lone_access = {direct->range, direct->host_offset,
                                 Budget::cost(direct->wait, 0) - prepaid};
            block.is_pointed_to = true;
        } else if (calls_devices && !machine.memory.is_memory(*address, 1)) {
            const bool is_last = i + 1 == block.entries.size();
            entry.device_site = std::make_unique<DeviceSite>(DeviceSite{
                .machine = machine,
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

/// Chooses the path of a block, and counts its cycles.
class PathFinder {
public:
    explicit PathFinder(Block& block) : block_{block}, machine_{block.machine} {}

    void find() {
        while (block_.entries.size() < max_instructions && append() && follow()) {
        }
        if (block_.entries.size() == max_instructions && !calls_.empty()) {
            end_at(calls_.front());
        }
        // The block's cycles cover each way out.
        block_.cycles_to_next = block_.cycles;
        for (const Block::Entry& entry : block_.entries) {
            block_.cycles = std::max(block_.cycles, entry.turn.cycles);
        }
    }

private:
    /// A call that the path has followed, and the block as it was just after it.
    struct Call {
        std::uint32_t return_address;
        std::size_t entries;
        Cycles cycles;
        Origin target;
    };

    /// The function is too long to fit. Each of its callers would cut it into pieces of its own.
    void end_at(const Call& call) {
        block_.entries.resize(call.entries);
        block_.cycles = call.cycles;
        block_.next = call.target;
    }

    /// Adds the instruction at block_.next, if it can be translated.
    bool append() {
        const std::uint32_t pc = block_.next.pc();
        if (!machine_.memory.is_direct(pc, 4) || machine_.breakpoints.contains(pc)) {
            return false;
        }
        std::uint32_t bits = 0;
        Cycle unused = 0;
        machine_.memory.fetch(pc, unused, bits);
        const Instruction instruction = decode(bits, machine_.hart.isa);
        const Op op = instruction.op;
        Pipeline after = block_.next.pipeline();
        const Cycles issues_at = block_.cycles + machine_.stall(after, pc, instruction);
        const Cycles done = issues_at + machine_.timing.of(op) + machine_.plain_wait(op);
        if (!is_translatable(instruction, pc, machine_.hart) ||
            !machine_.memory.is_executable(pc, instruction.length) ||
            done + machine_.timing.taken > Block::max_cycles) {
            return false;
        }
        block_.entries.push_back({.pc = pc,
                                  .instruction = instruction,
                                  .pipeline = block_.next.pipeline(),
                                  .cycles_before = block_.cycles,
                                  .issues_at = issues_at,
                                  .flow = machine_.hooks.flow_of_jump(instruction, pc)});
        block_.cycles = done;
        block_.next = block_.origin.moved_to(pc + instruction.length, after);
        return true;
    }

    /// Takes the path past the last entry. False if it ends there.
    bool follow() {
        Block::Entry& entry = block_.entries.back();
        const Instruction& instruction = entry.instruction;
        const Origin target = block_.origin.moved_to(entry.pc + instruction.imm);
        if (is_branch(instruction.op)) {
            entry.turn = {target, block_.cycles + machine_.timing.taken};
            if (!begins_pass(target)) {
                return static_cast<std::int32_t>(instruction.imm) > 0;
            }
            entry.followed_to = target.pc();
            std::swap(entry.turn.to, block_.next);
            std::swap(entry.turn.cycles, block_.cycles);
        } else if (instruction.op == Op::jal) {
            if (instruction.is_call()) {
                calls_.push_back({block_.next.pc(), block_.entries.size(), block_.cycles, target});
            }
            block_.next = target;
            return begins_pass(target) || !is_in_pass(target.pc());
        } else if (instruction.op == Op::jalr) {
            if (!instruction.is_return() || calls_.empty()) {
                return false;
            }
            entry.followed_to = calls_.back().return_address;
            block_.next = block_.origin.moved_to(calls_.back().return_address);
            calls_.pop_back();
        }
        return true;
    }

    [[nodiscard]] bool is_in_pass(std::uint32_t pc) const {
        const auto pass = std::span{block_.entries}.subspan(pass_start_);
        return std::ranges::find(pass, pc, &Block::Entry::pc) != pass.end();
    }

    /// Whether a jump to `target` closes a loop over plain memory that has room for another pass.
    bool begins_pass(Origin target) {
        const auto is_odd = [this](const Block::Entry& entry) {
            return machine_.odd_accesses.find(entry.pc).has_value();
        };
        if (target.pc() != block_.origin.pc() || passes_ == max_passes ||
            block_.entries.size() / passes_ * (passes_ + 1) > max_unrolled_instructions ||
            block_.cycles / passes_ * (passes_ + 1) > max_unrolled_cycles ||
            std::ranges::any_of(block_.entries, is_odd)) {
            return false;
        }
        ++passes_;
        pass_start_ = block_.entries.size();
        return true;
    }

    Block& block_;
    Machine& machine_;
    std::vector<Call> calls_;
    unsigned passes_ = 1;
    std::size_t pass_start_ = 0;
};

}  // namespace

Block form_block(Machine& machine, Origin origin) {
    Block block{.machine = machine,
                .origin = origin,
                .next = origin,
                .logs_operands = machine.hooks.on_operands != nullptr};
    PathFinder{block}.find();
    block.is_pointed_to = block.logs_operands;
    place_second_tries(block);
    place_checks(block.entries);
    if (origin.is_warm()) {
        block.loops_warm = !block.entries.empty() && closes_loop(block);
    } else if (machine.icache.exists() && !block.entries.empty()) {
        place_cache_lines(block);
    }
    return block;
}

std::int64_t fetch(Machine& machine, const Block::Entry& entry, std::int64_t budget) {
    const CacheLine& first = entry.new_lines.front();
    const CacheLine& last = entry.new_lines.back();
    const bool lacks_first = !machine.icache.holds(first.address);
    const bool lacks_last = &last != &first && !machine.icache.holds(last.address);
    const Cycles penalty = (lacks_first ? first.fill_time : 0) + (lacks_last ? last.fill_time : 0);
    const std::int64_t left = budget - Budget::cost(penalty, 0);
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

}  // namespace pqvp::models::jit
