#include "platform/studies/compare/poll_filter.h"

#include <algorithm>
#include <utility>

namespace pqvp::platform {
namespace {

/// For so many further sightings a value is followed.
constexpr std::size_t most_trails = 16;

/// A value that is in more places than this has been kept.
constexpr std::size_t most_cells = 32;

/// The most registers of one block that a polling loop reads in turn.
constexpr std::size_t longest_round = 4;

bool same_place(const Sighting& one, const Sighting& other) {
    return one.kind == other.kind && one.address == other.address && one.size == other.size;
}

void drop_repeated_round(std::deque<Sighting>& reads) {
    const auto alike = [](const Sighting& one, const Sighting& other) {
        return same_place(one, other) && one.ok == other.ok && one.data == other.data;
    };
    for (std::ptrdiff_t length = 2; 2 * length <= std::ssize(reads); ++length) {
        const auto last_round = reads.end() - length;
        if (std::equal(last_round, reads.end(), last_round - length, alike)) {
            reads.erase(last_round - length, last_round);
            return;
        }
    }
}

}  // namespace

bool PollFilter::Trail::has_ended() const {
    return sighting.kind != Sighting::Kind::read || is_kept ||
           (is_loaded && registers == 0 && cells.empty());
}

void PollFilter::Trail::follow(const models::Operands& operands) {
    const models::Instruction& instruction = *operands.instruction;
    const std::uint32_t accessed = operands.rs1_value + instruction.imm;
    const auto holds = [this](unsigned index) { return (registers >> index & 1) != 0; };
    bool spreads = holds(instruction.rs1) || holds(instruction.rs2);

    if (models::is_store(instruction.op)) {
        std::erase_if(cells, [&](const Cell& cell) { return cell.address == accessed; });
        if (spreads) {
            cells.push_back({accessed, instruction.rs1 == models::reg::sp});
            is_kept = is_kept || cells.size() > most_cells;
        }
    } else if (models::is_load(instruction.op)) {
        const bool is_the_read = accessed == address && !std::exchange(is_loaded, true);
        spreads =
            spreads || is_the_read || std::ranges::count(cells, accessed, &Cell::address) != 0;
    } else if (spreads) {
        is_tested = is_tested || models::is_branch(instruction.op);
        is_kept = is_kept || is_read_again || models::is_amo(instruction.op);
    }
    const std::uint32_t target = 1U << instruction.rd & ~1U;
    registers = spreads ? registers | target : registers & ~target;
}

void PollFilter::follow(std::span<const models::Operands> instructions) {
    for (Trail& trail : trails_) {
        for (std::size_t i = 0; i < instructions.size() && !trail.has_ended(); ++i) {
            trail.follow(instructions[i]);
        }
    }
}

void PollFilter::add(const Sighting& sighting, std::uint32_t base) {
    const auto is_access = [&sighting](const Sighting& other) {
        return other.pair == sighting.pair && other.kind != Sighting::Kind::interrupt;
    };
    const auto previous =
        std::ranges::find_if(trails_.rbegin(), trails_.rend(), is_access, &Trail::sighting);
    if (is_access(sighting) && previous != trails_.rend()) {
        previous->is_loaded = true;  // Or it never will be, since another manager made that read.
        previous->is_read_again = same_place(previous->sighting, sighting);
    }
    trails_.push_back({.sighting = sighting, .address = base + sighting.address});
    while (!trails_.empty() && (trails_.size() > most_trails || trails_.front().has_ended())) {
        close_oldest_trail();
    }
}

void PollFilter::flush() {
    while (!trails_.empty()) {
        close_oldest_trail();
    }
    for (auto& [pair, reads] : waiting_) {
        pass_on_all(reads);
    }
}

void PollFilter::close_oldest_trail() {
    const Trail& trail = trails_.front();
    Sighting sighting = trail.sighting;
    sighting.only_tested = trail.is_tested && !trail.is_kept &&
                           std::ranges::all_of(trail.cells, &Trail::Cell::is_spill);
    trails_.pop_front();
    if (sighting.kind == Sighting::Kind::interrupt) {
        return pass_on_(sighting);
    }

    std::deque<Sighting>& reads = waiting_[sighting.pair];
    if (!reads.empty() && same_place(reads.back(), sighting)) {
        sighting.polls = reads.back().polls + 1;
        sighting.polling = reads.back().polling + sighting.cycle - reads.back().cycle;
        reads.pop_back();
    }
    reads.push_back(sighting);
    if (!sighting.only_tested) {
        return pass_on_all(reads);
    }
    drop_repeated_round(reads);
    if (reads.size() == 2 * longest_round) {
        pass_on_(reads.front());
        reads.pop_front();
    }
}

void PollFilter::pass_on_all(std::deque<Sighting>& reads) {
    std::ranges::for_each(reads, std::ref(pass_on_));
    reads.clear();
}

}  // namespace pqvp::platform
