#include "models/cpu/jit/x86_places.h"

#include <algorithm>

namespace pqvp::models::jit {
namespace {

namespace x86 = asmjit::x86;

bool reads(const Instruction& instruction, unsigned guest) {
    return instruction.rs1 == guest || instruction.rs2 == guest;
}

/// How many instructions go by until `guest` is read or written.
std::size_t next_use(std::span<const Block::Entry> run, unsigned guest) {
    const auto uses = [guest](const Block::Entry& entry) {
        return reads(entry.instruction, guest) || entry.instruction.rd == guest;
    };
    return std::ranges::find_if(run, uses) - run.begin();
}

}  // namespace

Places::Places() {
    std::ranges::transform(host::pinned, guests_.begin(), [](auto pair) { return pair.first; });
}

std::optional<x86::Gpd> Places::register_of(unsigned guest) const {
    const auto* found = std::ranges::find(guests_, guest);
    return found == guests_.end() ? std::nullopt
                                  : std::optional{host::pinned[found - guests_.begin()].second};
}

void Places::make_room(x86::Assembler& a, std::span<const Block::Entry> run) {
    const Instruction& instruction = run.front().instruction;
    const unsigned rd = instruction.rd;
    if (rd == reg::zero || register_of(rd)) {
        return;
    }
    auto* idlest = std::ranges::max_element(guests_, {},
                                            [run](unsigned guest) { return next_use(run, guest); });
    // A loan costs a store now and a load later, so it must win by a margin.
    constexpr std::size_t margin = 8;
    if (next_use(run, *idlest) < 1 + next_use(run.subspan(1), rd) + margin) {
        return;
    }
    const x86::Gpd lent = *register_of(*idlest);
    a.mov(host::slot_of(*idlest), lent);
    if (reads(instruction, rd)) {
        a.mov(lent, host::slot_of(rd));
    }
    *idlest = rd;
}

void Places::restore(x86::Assembler& a) {
    // All stores come first, since an owner may have borrowed another register meanwhile.
    for (std::size_t i = 0; i < guests_.size(); ++i) {
        if (const auto [owner, lent] = host::pinned[i]; guests_[i] != owner) {
            a.mov(host::slot_of(guests_[i]), lent);
        }
    }
    for (std::size_t i = 0; i < guests_.size(); ++i) {
        if (const auto [owner, lent] = host::pinned[i]; guests_[i] != owner) {
            a.mov(lent, host::slot_of(owner));
            guests_[i] = owner;
        }
    }
}

}  // namespace pqvp::models::jit
