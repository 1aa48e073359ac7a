#pragma once

#include <optional>
#include <span>

#include "base/spool.h"
#include "platform/formats/report/checks.h"
#include "platform/studies/compare/pair.h"
#include "platform/studies/compare/tolerance.h"

namespace pqvp::platform {

struct TrafficDifference {
    std::string block;
    std::string register_name;  ///< Empty unless it is in an access to one.
    Cycle cycle = 0;            ///< In the run with RTL, if it happens there at all.
    std::string text;

    /// The cycle of the access that shows it, or else of the last write before it.
    std::optional<Cycle> access;
    bool is_in_access = false;

    /// Whether a run with RTL that was cut short could have caused it.
    bool is_at_the_end = false;

    /// "chacha.data, cycle 812: the value read is ..."
    [[nodiscard]] std::string to_string() const;
};

struct TrafficComparison {
    Checks checks;
    std::vector<TimingRow> interrupts;  ///< For each block, summed from the write before each.
    std::optional<TrafficDifference> first_difference;
};

/// Sets two logs of Sighting against each other. Each block's accesses must be the same, and so
/// must the bytes that it writes, and the order of all blocks' interrupts. How those three
/// interleave is a matter of timing, which only each interrupt's tolerance limits.
TrafficComparison compare_traffic(std::span<const Pair> pairs, const Tolerances& tolerances,
                                  Spool& tlm_log, Spool& rtl_log);

/// The names of those that have anything in the log.
std::set<std::string> pairs_seen(std::span<const Pair> pairs, Spool& log);

}  // namespace pqvp::platform
