#include "cosim/blocks/system/bus_checker.h"

#include <fmt/core.h>

#include <utility>

#include "cosim/transactors/bus_pins.h"

namespace pqvp::cosim {
namespace {

std::string describe(const models::RegisterAccess& access) {
    return access.is_write ? fmt::format("write of {:#x} with strobe {:#x} to {:#010x}",
                                         access.data, access.strobe, access.offset)
                           : fmt::format("read of {:#010x}", access.offset);
}

std::string describe(const BusChecker::Answer& answer) {
    constexpr std::array names{"OKAY", "EXOKAY", "SLVERR", "DECERR"};
    return fmt::format("{} with {:#x}", names.at(answer.response), answer.data);
}

}  // namespace

unsigned BusChecker::add_window(models::AddressRange window) {
    windows_.push_back(window);
    return static_cast<unsigned>(windows_.size() - 1);
}

void BusChecker::issued(unsigned claim, const models::RegisterAccess& access) {
    Transfer& transfer = transfers_.at(claim) = {.number = ++count_, .access = access};
    for (unsigned port = 0; port < windows_.size(); ++port) {
        if (windows_[port].contains(access.offset, 1)) {
            transfer.port = port;
        }
    }
    if (!transfer.port) {
        transfer.answer = {.response = axi::decode_error};
    }
}

void BusChecker::accepted(unsigned claim, Cycle now) {
    Transfer& transfer = transfers_.at(claim);
    transfer.waiting_from = transfer.answer ? never : now + 1;
}

std::optional<unsigned> BusChecker::forwarded(unsigned port, const models::RegisterAccess& access,
                                              Cycle first_seen) {
    for (unsigned claim = 0; claim < claims; ++claim) {
        if (matches(transfers_[claim], port, access)) {
            transfers_[claim].waiting_from = never;
            check_turn(claim, first_seen);
            return claim;
        }
    }
    fail(fmt::format("port m_axi[{}] shows a {}, which no manager is waiting for", port,
                     describe(access)));
    return std::nullopt;
}

void BusChecker::answered(unsigned claim, Answer answer) {
    Transfer& transfer = transfers_.at(claim);
    if (!transfer.answer) {
        fail(claim, fmt::format("is answered {} before its subordinate saw it", describe(answer)));
    } else if (answer.response != transfer.answer->response ||
               (answer.response == axi::okay && answer.data != transfer.answer->data)) {
        fail(claim, fmt::format("is answered {}, and should be {}", describe(answer),
                                describe(*transfer.answer)));
    }
}

void BusChecker::fail(unsigned claim, std::string_view fault) {
    const Transfer& transfer = transfers_.at(claim);
    fail(fmt::format("transfer {}, the {} on port s_axi[{}], {}", transfer.number,
                     describe(transfer.access), claim / 2, fault));
}

void BusChecker::fail(std::string fault) {
    if (fault_.empty()) {
        fault_ = std::move(fault);
    }
}

bool BusChecker::matches(const Transfer& transfer, unsigned port,
                         const models::RegisterAccess& access) const {
    const models::RegisterAccess& wanted = transfer.access;
    return !transfer.answer && transfer.port == port && access.is_write == wanted.is_write &&
           access.offset == wanted.offset - windows_[port].base &&
           (!access.is_write || (access.data == wanted.data && access.strobe == wanted.strobe));
}

void BusChecker::check_turn(unsigned claim, Cycle now) {
    const Cycle previous_turn = std::exchange(last_turn_.at(claim), now);
    for (unsigned rival = 0; rival < claims; ++rival) {
        if (transfers_[rival].waiting_from <= previous_turn) {
            fail(rival, fmt::format("loses the arbitration twice in a row, the second time to "
                                    "transfer {} on port s_axi[{}]",
                                    transfers_.at(claim).number, claim / 2));
        }
    }
}

}  // namespace pqvp::cosim
