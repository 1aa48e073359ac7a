#include "cosim/blocks/user_core/core_port.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "models/cpu/device_access.h"

namespace pqvp::cosim {
namespace {

/// More than any prefetcher makes before its trap.
constexpr unsigned most_errors_in_a_row = 1000;

}  // namespace

CorePort::CorePort(const BusPort& port, CoreBus& bus, bool is_alone)
    : bus_{bus}, is_alone_{is_alone}, responder_{make_responder(port, *this)} {}

std::optional<BusResponse> CorePort::serve(const BusRequest& request) {
    if (!response_) {
        // Once the run has ended, the core is clocked only to retire what it has done.
        if (machine_.control.verdict() &&
            (request.is_write ||
             !machine_.memory.is_memory(static_cast<Word>(request.address), 4))) {
            return std::nullopt;
        }
        begin(request);
    }
    return bus_.now + 1 >= answered_ ? std::exchange(response_, std::nullopt) : std::nullopt;
}

void CorePort::begin(const BusRequest& request) {
    if (!bus_.boot.has_begun()) [[unlikely]] {
        const unsigned word = (request.lanes & 0xf) != 0 ? 0 : 4;
        bus_.boot.begin(static_cast<Word>(request.address + word), machine_.hart);
        gives_first_fetch_ = true;
        only_fetches_ = !is_alone_;
    }
    response_.emplace();
    answered_ = bus_.now + 1;
    for (unsigned lane = 0; request.lanes >> lane != 0; lane += 4) {
        WordAccess access{.address = static_cast<Word>(request.address + lane),
                          .mask = static_cast<Word>(bits_of_lanes(request.lanes >> lane & 0xf)),
                          .data = static_cast<Word>(request.data >> (8 * lane))};
        if (access.mask != 0) {
            access_word(request.is_write, access);
            response_->data |= std::uint64_t{access.data} << (8 * lane);
            response_->ok = response_->ok && access.answer != WordAccess::Answer::error;
        }
    }
    bus_.busy_until = std::max(bus_.busy_until, answered_);
}

void CorePort::access_word(bool is_write, WordAccess& access) {
    const bool is_memory = machine_.memory.is_memory(access.address, 4);
    if (bus_.boot.answers() && !is_write) [[unlikely]] {
        const std::optional<Word> code = bus_.boot.serve(access.address);
        if (code || !is_memory) {
            access.data = code.value_or(0);
            return;
        }
    }
    if (is_memory && !only_fetches_) {
        machine_.data_port.claim_for_cpu(bus_.now, 1);
    }
    std::array<std::uint8_t, 4> old{};
    if (is_memory && is_write && bus_.log != nullptr) {
        machine_.memory.peek(access.address, old);
    }
    if ((!is_memory && only_fetches_) || !access_bytes(is_write, access, is_memory)) {
        access.answer = responder_->takes_errors() ? WordAccess::Answer::error
                                                   : WordAccess::Answer::unheard_error;
    }
    if (bus_.log == nullptr) {
        follow_unchecked(is_write, access);
    } else if (is_write) {
        bus_.log->note_write(access, std::bit_cast<Word>(old));
    } else if (!only_fetches_) {
        is_memory ? bus_.log->note_memory_read(access) : bus_.log->note_device_read(access);
    }
}

/// Many ports cannot say which bytes they read, so a device with byte registers gets a read of
/// each.
bool CorePort::access_bytes(bool is_write, WordAccess& access, bool is_memory) {
    const bool by_bytes =
        !is_memory && !is_write && std::ranges::any_of(bus_.byte_devices, [&](const auto& device) {
            return device.contains(access.address, 4);
        });
    for (unsigned first = 0; first < 4;) {
        const unsigned run = static_cast<unsigned>(std::countr_one(access.mask >> (8 * first))) / 8;
        const unsigned size = by_bytes ? std::min(run, 1U) : run;
        if (size != 0 && !access_run(is_write, access, first, size, is_memory)) {
            return false;
        }
        first += std::max(size, 1U);
    }
    return true;
}

bool CorePort::access_run(bool is_write, WordAccess& access, unsigned first, unsigned size,
                          bool is_memory) {
    const Word address = access.address + first;
    Cycle cycle = answered_ - 1;
    if (bus_.log == nullptr && !only_fetches_) {
        const Word stored = access.data >> (8 * first) & static_cast<Word>(low_bits(8 * size));
        machine_.memory.announce({address, size, !is_write, is_write, 0, stored});
    }
    if (is_memory) {
        auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(access.data);
        const bool ok = machine_.memory.access_memory(is_write, address,
                                                      std::span{bytes}.subspan(first, size), cycle);
        access.data = std::bit_cast<Word>(bytes);
        answered_ = cycle + 1;
        return ok;
    }
    if (size == 3 || address % size != 0) {
        return false;
    }
    const models::RegisterReply reply =
        models::DeviceAccess{machine_.port, is_write, address, size}.perform(
            access.data >> (8 * first), cycle);
    access.data |= is_write || !reply.ok ? 0 : reply.data << (8 * first);
    answered_ = std::max(answered_, cycle - 1);
    return reply.ok;
}

/// With no record of instructions, a crash shows only on the bus.
void CorePort::follow_unchecked(bool is_write, const WordAccess& access) {
    if (access.answer == WordAccess::Answer::ok) {
        bus_.errors_in_a_row = 0;
        machine_.hart.pc = gives_first_fetch_ && !is_write ? access.address : machine_.hart.pc;
    } else if (access.answer == WordAccess::Answer::unheard_error ||
               ++bus_.errors_in_a_row == most_errors_in_a_row) {
        machine_.control.finish(
            {Status::crash,
             fmt::format("the core's {} {:#010x} gets a bus error, {}",
                         is_write ? "write to" : "read of", access.address,
                         access.answer == WordAccess::Answer::error
                             ? fmt::format("the last of {} in a row", most_errors_in_a_row)
                             : "for which its port has no signal")});
    }
}

}  // namespace pqvp::cosim
