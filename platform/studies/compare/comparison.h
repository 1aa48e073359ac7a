#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "platform/studies/compare/event.h"

namespace pqvp::platform {

/// Why RTL took more cycles, or fewer, than the models.
enum class Cause { busy, stalls, contention, bus, interrupt, polling, other };

/// In the order of Cause, as the JSON report spells them.
inline constexpr std::array cause_names{"busy_time",   "stream_stalls",     "memory_contention",
                                        "bus_latency", "interrupt_latency", "polling",
                                        "other"};

/// Cycles of RTL minus cycles of TLM, by cause.
class Causes {
public:
    std::int64_t& operator[](Cause cause) { return parts_.at(static_cast<std::size_t>(cause)); }
    Causes& operator+=(const Causes& other);
    [[nodiscard]] const auto& parts() const { return parts_; }

private:
    std::array<std::int64_t, cause_names.size()> parts_{};
};

struct TimingRow {
    std::string name;
    std::uint64_t count = 0;
    Cycles tlm = 0;
    Cycles rtl = 0;
    Causes causes;               ///< They sum to difference().
    bool has_model = true;       ///< If not, both runs had its RTL, and only `rtl` means anything.
    std::set<std::string> used;  ///< In a region or the total, the blocks that have work there.

    [[nodiscard]] std::int64_t difference() const { return static_cast<std::int64_t>(rtl - tlm); }

    /// The model's error, as a share of the RTL's cycles.
    [[nodiscard]] double percent() const;
};

/// Rows are in the order in which the run met them.
struct Comparison {
    TimingRow total{"total"};
    std::vector<TimingRow> regions;
    std::vector<TimingRow> blocks;
    std::vector<TimingRow> operations;  ///< Such as "keccak.hash".
    std::vector<TimingRow> interrupts;  ///< From compare_traffic().

    std::uint64_t events_in_step = 0;  ///< Starts of operations, marks, and the end.

    /// Where the firmware first took another path. From there on, every difference is `other`.
    std::optional<std::string> divergence;
};

/// Pairs the events of two runs. Between two events that the firmware caused, the runs drift
/// apart by some cycles. These go first to what the operations that ended there took longer, then
/// to slower register accesses, and the rest to the way in which the firmware waited.
Comparison compare(Spool& tlm_log, Spool& rtl_log);

/// Such as "keccak.hash".
std::string operation_label(const Event& event);

}  // namespace pqvp::platform
