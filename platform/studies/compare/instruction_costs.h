#pragma once

#include <array>
#include <boost/json/value.hpp>
#include <optional>

#include "models/cpu/core_description.h"
#include "models/cpu/observers.h"
#include "platform/formats/report/table.h"

namespace pqvp::platform {

class Soc;

/// The cycles of one run by kind of instruction, as the times at which they retire show them.
///
/// Cores differ in whether the wait for a jump's target comes before the jump retires or after. So
/// the instruction that follows one counts as long as its description says, and the jump gets the
/// rest.
class InstructionCosts {
public:
    /// It must outlive the run.
    void attach(Soc& soc);

    /// By kind, `count` and `cycles`.
    [[nodiscard]] boost::json::object to_json() const;

private:
    struct Sum {
        std::int64_t count = 0;
        std::int64_t cycles = 0;
    };

    Sum& sum_of(models::InstructionKind kind) { return sums_[static_cast<unsigned>(kind)]; }
    void add(const models::Step& step, Cycle retired, Cycles as_described);

    std::array<Sum, models::instruction_kind_names.size()> sums_{};
    std::optional<Cycle> latest_;
    std::optional<models::InstructionKind> redirecting_;
};

/// For each kind that either run has, from their to_json(): `count` in the run with RTL,
/// `tlm_cycles`, `rtl_cycles` and `difference`.
boost::json::object compare_instruction_costs(const boost::json::object& tlm,
                                              const boost::json::object& rtl);

Table instruction_costs_table(const boost::json::object& comparison);

}  // namespace pqvp::platform
