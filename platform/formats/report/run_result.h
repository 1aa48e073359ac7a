#pragma once

#include <algorithm>
#include <boost/json/value.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/verdict.h"
#include "platform/formats/report/checks.h"

namespace pqvp::platform {

/// The lengths, in CPU cycles, of all passes through one marked region.
struct RegionResult {
    std::uint64_t count = 0;
    std::uint64_t min = 0;
    std::uint64_t max = 0;
    std::uint64_t total = 0;

    void add(std::uint64_t cycles) {
        min = count++ == 0 ? cycles : std::min(min, cycles);
        max = std::max(max, cycles);
        total += cycles;
    }

    bool operator==(const RegionResult&) const = default;
};

struct BlockResult {
    std::string impl = "tlm";  ///< Or "rtl".
    std::optional<std::uint64_t> operations;
    std::optional<std::uint64_t> checked;
    std::optional<std::uint64_t> mismatches;
    std::optional<std::uint64_t> tlm_cycles;  ///< Busy cycles, stalls included.
    std::optional<std::uint64_t> rtl_cycles;
    std::optional<std::uint64_t> transfers;  ///< On the ports of a user's RTL.

    bool operator==(const BlockResult&) const = default;
};

/// What a run or a command found. A figure that it did not produce is empty.
struct RunResult {
    Verdict verdict;
    std::optional<std::uint64_t> cycles;
    std::optional<std::uint64_t> instructions;
    std::optional<std::uint64_t> tlm_cycles;
    std::optional<std::uint64_t> rtl_cycles;
    double host_seconds = 0;
    std::map<std::string, RegionResult> regions;
    std::map<std::string, BlockResult> blocks;
    Checks checks;
    std::set<std::string> inputs;  ///< Filled in for the report: see inputs_read().
    boost::json::object extra;     ///< A command's own top-level keys of the JSON report.
};

}  // namespace pqvp::platform
