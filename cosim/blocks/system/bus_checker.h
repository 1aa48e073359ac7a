#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "models/common/address_range.h"
#include "models/common/cycle.h"
#include "models/common/register_access.h"

namespace pqvp::cosim {

/// What an interconnect owes its managers, whatever its timing: each transfer reaches the
/// subordinate of its address once and unchanged, its answer comes back, and none is passed over
/// twice by the same rival.
///
/// A claim is one manager's write or read. Claim 2m is the write of manager m.
class BusChecker {
public:
    static constexpr unsigned managers = 2;
    static constexpr unsigned claims = 2 * managers;

    struct Answer {
        std::uint32_t response = 0;  ///< BRESP or RRESP.
        std::uint32_t data = 0;

        bool operator==(const Answer&) const = default;
    };

    static unsigned claim_of(unsigned manager, bool is_write) {
        return 2 * manager + (is_write ? 0 : 1);
    }

    /// Gives the window's port.
    unsigned add_window(models::AddressRange window);

    /// Forgets the transfers that are under way.
    void reset() { transfers_ = {}; }

    /// The offset of `access` is its whole address.
    void issued(unsigned claim, const models::RegisterAccess& access);

    /// The interconnect has taken all of the request.
    void accepted(unsigned claim, Cycle now);

    /// A subordinate sees the start of a request. Gives its claim, or nothing if it is wrong.
    std::optional<unsigned> forwarded(unsigned port, const models::RegisterAccess& access,
                                      Cycle first_seen);

    void served(unsigned claim, Answer answer) { transfers_.at(claim).answer = answer; }
    void answered(unsigned claim, Answer answer);

    /// Reports a fault of the claim's transfer.
    void fail(unsigned claim, std::string_view fault);
    void fail(std::string fault);

    /// The first fault, or empty.
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    struct Transfer {
        std::uint64_t number = 0;
        models::RegisterAccess access;
        std::optional<unsigned> port;
        Cycle waiting_from = never;  ///< Set from its acceptance until it is forwarded.
        std::optional<Answer> answer;
    };

    [[nodiscard]] bool matches(const Transfer& transfer, unsigned port,
                               const models::RegisterAccess& access) const;
    void check_turn(unsigned claim, Cycle now);

    std::vector<models::AddressRange> windows_;
    std::array<Transfer, claims> transfers_;
    std::array<Cycle, claims> last_turn_{};
    std::uint64_t count_ = 0;
    std::string fault_;
};

}  // namespace pqvp::cosim
