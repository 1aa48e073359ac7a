#pragma once

#include <optional>
#include <set>
#include <string>

#include "models/accelerator/timing_mode.h"
#include "platform/studies/compare/comparison.h"

namespace pqvp::platform {

struct Board;

/// The percent by which the models' cycles may differ from the RTL's, unless the user says more.
inline constexpr double default_tolerance = 1;

/// The least, under loose timing.
inline constexpr double loose_tolerance = 5;

struct Tolerance {
    double percent = default_tolerance;
    std::string instance;       ///< Whose key it is, if not that of the command line.
    bool is_for_parts = false;  ///< It holds for regions and blocks too, not just for the total.

    /// Such as "differ by 3.2%, more than the --tolerance of 1%". Nothing if the row is within it.
    [[nodiscard]] std::optional<std::string> excess_of(const TimingRow& row) const;
};

/// Says which tolerance holds where: that of the command line, or else those of the instances.
class Tolerances {
public:
    /// `swapped` are the instances that run as RTL. The board must outlive this.
    Tolerances(const Board& board, std::set<std::string> swapped, std::optional<double> given,
               models::TimingMode timing = models::TimingMode::exact)
        : board_{board}, swapped_{std::move(swapped)}, given_{given}, timing_{timing} {}

    [[nodiscard]] Tolerance of_instance(const std::string& name) const;

    /// For a span in which the firmware uses these blocks: the largest of the RTL that has a part.
    [[nodiscard]] Tolerance of_span(const std::set<std::string>& used) const;

private:
    const Board& board_;
    std::set<std::string> swapped_;
    std::optional<double> given_;
    models::TimingMode timing_;
};

}  // namespace pqvp::platform
