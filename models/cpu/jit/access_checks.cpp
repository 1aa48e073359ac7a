#include "models/cpu/jit/access_checks.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

namespace pqvp::models::jit {
namespace {

/// What is known of a register: some value, which has this number, plus a constant.
struct Sum {
    unsigned unknown = 0;  ///< 0 stands for the value 0.
    std::uint32_t constant = 0;
};

/// The register rs1 of each entry.
std::vector<Sum> bases_of(std::span<const Block::Entry> entries) {
    std::array<Sum, 32> registers;
    unsigned unknowns = 0;
    for (Sum& initial : registers) {
        initial.unknown = unknowns++;
    }
    std::map<std::pair<unsigned, unsigned>, unsigned> added;
    const auto add = [&](unsigned a, unsigned b) {
        return a == 0 || b == 0 ? a + b
                                : added.try_emplace(std::minmax(a, b), unknowns++).first->second;
    };

    std::vector<Sum> bases;
    for (const Block::Entry& entry : entries) {
        const Instruction& instruction = entry.instruction;
        const Sum a = bases.emplace_back(registers[instruction.rs1]);
        const Sum b = registers[instruction.rs2];
        Sum& result = registers[instruction.rd];
        switch (instruction.op) {
            case Op::addi: result = {a.unknown, a.constant + instruction.imm}; break;
            case Op::add: result = {add(a.unknown, b.unknown), a.constant + b.constant}; break;
            default: result = {unknowns++};
        }
        registers[reg::zero] = {};
    }
    return bases;
}

/// Gives the first of `rest` a check, and marks in `covered` the later accesses that it serves:
/// those at a known short distance, up to the next branch that closes no loop. A device may change
/// what is plain, so they end at a call to one too.
void share_check(std::span<Block::Entry> rest, std::span<const Sum> bases,
                 std::span<char> covered) {
    const Instruction& first = rest.front().instruction;
    const bool is_aligned = first.imm % access_size(first.op) == 0;
    AccessCheck check;
    std::int64_t low = static_cast<std::int32_t>(first.imm);
    std::int64_t high = low;

    for (std::size_t i = 0; i < rest.size(); ++i) {
        const Instruction& next = rest[i].instruction;
        if ((is_branch(next.op) && !rest[i].followed_to) ||
            (i != 0 && (rest[i].has_second_try() || rest.front().has_second_try()))) {
            break;
        }
        const std::int64_t offset =
            static_cast<std::int32_t>(bases[i].constant - bases[0].constant + next.imm);
        // The last access begins at `high`, and rounding `low` down adds up to three bytes.
        constexpr std::int64_t max_spread = AddressSpace::granule_size - 8;
        const bool joins = rest[i].accesses_memory() && bases[i].unknown == bases[0].unknown &&
                           covered[i] == 0 && is_aligned && offset % access_size(next.op) == 0 &&
                           std::max(high, offset) - std::min(low, offset) <= max_spread;
        if (i == 0 || joins) {
            covered[i] = 1;
            low = std::min(low, offset);
            high = std::max(high, offset);
            check.alignment = std::max(check.alignment, access_size(next.op));
            check.kind = is_store(next.op) ? AddressSpace::plain_stores : check.kind;
        }
    }
    check.offset =
        is_aligned ? static_cast<std::uint32_t>(low) & ~(check.alignment - 1) : first.imm;
    rest.front().check = check;
}

}  // namespace

void place_checks(std::span<Block::Entry> entries) {
    const std::vector<Sum> bases = bases_of(entries);
    std::vector<char> covered(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].accesses_memory() && covered[i] == 0) {
            share_check(entries.subspan(i), std::span{bases}.subspan(i),
                        std::span{covered}.subspan(i));
        }
    }
}

}  // namespace pqvp::models::jit
