#include "cosim/blocks/user_core/bus_log.h"

#include <algorithm>
#include <bit>

namespace pqvp::cosim {
namespace {

/// Fetches from nowhere look like reads of a device, and no load ever takes them.
constexpr std::size_t most_device_reads = 64;

bool covers(const WordAccess& access, const WordAccess& part) {
    return access.address == part.address && (part.mask & ~access.mask) == 0;
}

/// Such as "0x12 to 0x80000001".
std::string describe_write(const WordAccess& write) {
    const int first_bit = std::countr_zero(write.mask);
    const int bits = std::bit_width(write.mask) - first_bit;
    return fmt::format("{:#0{}x} to {:#010x}", write.data >> first_bit, 2 + bits / 4,
                       write.address + first_bit / 8);
}

}  // namespace

void BusLog::note_device_read(const WordAccess& read) {
    device_reads_.push_back(read);
    if (device_reads_.size() > most_device_reads) {
        device_reads_.pop_front();
    }
}

void BusLog::note_write(const WordAccess& write, Word old) {
    ++writes_noted_;
    if (stores_.empty()) {
        return writes_.push_back({write, old});
    }
    compare(stores_.front(), write);
    stores_.pop_front();
}

BusLog::Word BusLog::word_at(Word address) const {
    std::array<std::uint8_t, 4> bytes{};
    memory_.peek(address, bytes);
    auto word = std::bit_cast<Word>(bytes);
    const auto replace = [&](const WordAccess& part, Word data) {
        word = part.address == address ? (word & ~part.mask) | (data & part.mask) : word;
    };
    std::for_each(writes_.rbegin(), writes_.rend(),
                  [&](const Write& write) { replace(write.access, write.old); });
    for (const Store& store : stores_) {
        replace(store.access, store.access.data);
    }
    return word;
}

bool BusLog::was_read(const WordAccess& read) const {
    return std::ranges::any_of(memory_reads_, [&](const Read& known) {
        return covers(known.access, read) && (known.access.data & read.mask) == read.data &&
               known.writes_before == writes_noted_ - writes_.size();
    });
}

std::optional<WordAccess> BusLog::take_device_read(const WordAccess& wanted) {
    const auto found = std::ranges::find_if(
        device_reads_, [&](const WordAccess& read) { return covers(read, wanted); });
    if (found == device_reads_.end()) {
        return std::nullopt;
    }
    const WordAccess read = *found;
    device_reads_.erase(device_reads_.begin(), found + 1);
    return read;
}

WordAccess::Answer BusLog::answer_to(const WordAccess& store) const {
    const auto found = std::ranges::find_if(
        writes_, [&](const Write& write) { return write.access.address == store.address; });
    return found != writes_.end() ? found->access.answer : WordAccess::Answer::ok;
}

void BusLog::retire(const WordAccess& store, const Retired& instruction) {
    if (writes_.empty()) {
        return stores_.push_back({store, instruction});
    }
    compare({store, instruction}, writes_.front().access);
    writes_.pop_front();
}

void BusLog::forgive(const WordAccess& store) {
    if (!writes_.empty() && covers(store, writes_.front().access)) {
        writes_.pop_front();
    }
}

void BusLog::compare(const Store& store, const WordAccess& write) {
    const WordAccess& expected = store.access;
    unmatched_for_ = 0;
    if (write.address != expected.address || write.mask != expected.mask ||
        write.data != expected.data) {
        differences_.report(fmt::format(
            "{}: the next write on the bus is of {}, but the "
            "interpreter stores {}",
            store.instruction.to_string(), describe_write(write), describe_write(expected)));
    } else if (write.answer != WordAccess::Answer::ok) {
        differences_.report(fmt::format("{}: it has retired, but its write of {} fails",
                                        store.instruction.to_string(), describe_write(write)));
    }
}

void BusLog::blame_missing_write(Word address) {
    for (const Store& store : stores_) {
        if (store.access.address == address) {
            return report_missing(store);
        }
    }
}

void BusLog::report_missing(const Store& store) {
    differences_.report(fmt::format("{}: its write of {} does not reach the bus",
                                    store.instruction.to_string(), describe_write(store.access)));
}

void BusLog::report_unmatched() {
    if (!stores_.empty()) {
        return report_missing(stores_.front());
    }
    differences_.report(fmt::format("it writes {} on the bus, which no instruction stores",
                                    describe_write(writes_.front().access)));
}

}  // namespace pqvp::cosim
