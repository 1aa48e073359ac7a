#include "platform/studies/compare/instruction_costs.h"

#include <fmt/core.h>

#include <utility>

#include "models/cpu/timing.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

using models::InstructionKind;

InstructionKind kind_of_step(const models::Step& step) {
    if (step.trap) {
        return InstructionKind::trap;
    }
    const InstructionKind kind = kind_of(step.instruction.op);
    const bool is_taken =
        kind == InstructionKind::branch && step.next_pc != step.pc + step.instruction.length;
    return is_taken ? InstructionKind::branch_taken : kind;
}

std::int64_t figure_of(const boost::json::object& run, std::string_view kind,
                       std::string_view name) {
    return run.contains(kind) ? run.at(kind).at(name).to_number<std::int64_t>() : 0;
}

}  // namespace

void InstructionCosts::attach(Soc& soc) {
    const Instance& cpu = soc.board().instance("cpu");
    soc.cpu().hooks().on_step.emplace_back(
        [this, &soc, timing = models::Timing{cpu.core, cpu.settings}](const models::Step& step) {
            const bool is_taken = kind_of_step(step) == InstructionKind::branch_taken;
            add(step, soc.now(),
                step.trap ? timing.core[InstructionKind::trap]
                          : timing.of(step.instruction.op) + (is_taken ? timing.taken : 0));
        });
}

void InstructionCosts::add(const models::Step& step, Cycle retired, Cycles as_described) {
    const InstructionKind kind = kind_of_step(step);
    // The first has no start to go by.
    const Cycle start = std::exchange(latest_, retired).value_or(retired - as_described);
    const auto interval = static_cast<std::int64_t>(retired - start);
    const auto own = redirecting_ ? static_cast<std::int64_t>(as_described) : interval;
    ++sum_of(kind).count;
    sum_of(kind).cycles += own;
    sum_of(redirecting_.value_or(kind)).cycles += interval - own;

    // These are the kinds that can hold up the next instruction.
    redirecting_ = kind >= InstructionKind::branch_taken ? redirecting_.value_or(kind)
                                                         : std::optional<InstructionKind>{};
}

boost::json::object InstructionCosts::to_json() const {
    boost::json::object kinds;
    for (std::size_t kind = 0; kind < sums_.size(); ++kind) {
        if (const auto [count, cycles] = sums_[kind]; count != 0) {
            kinds[models::instruction_kind_names[kind]] = {{"count", count}, {"cycles", cycles}};
        }
    }
    return kinds;
}

boost::json::object compare_instruction_costs(const boost::json::object& tlm,
                                              const boost::json::object& rtl) {
    boost::json::object kinds;
    for (const std::string_view kind : models::instruction_kind_names) {
        if (tlm.contains(kind) || rtl.contains(kind)) {
            const std::int64_t predicted = figure_of(tlm, kind, "cycles");
            const std::int64_t measured = figure_of(rtl, kind, "cycles");
            kinds[kind] = {{"count", figure_of(rtl, kind, "count")},
                           {"tlm_cycles", predicted},
                           {"rtl_cycles", measured},
                           {"difference", measured - predicted}};
        }
    }
    return kinds;
}

Table instruction_costs_table(const boost::json::object& comparison) {
    Table table{{"instruction", "count", "TLM cycles", "RTL cycles", "RTL - TLM, each"}};
    for (const auto& [kind, row] : comparison) {
        const auto number = [&row = row](std::string_view name) { return row.at(name).as_int64(); };
        const auto text = [&](std::string_view name) {
            return (number(name) < 0 ? "-" : "") + with_commas(std::abs(number(name)));
        };
        table.add({std::string{kind}, text("count"), text("tlm_cycles"), text("rtl_cycles"),
                   number("difference") == 0 ? "0"
                   : number("count") == 0
                       ? "-"
                       : fmt::format("{:+.3f}", static_cast<double>(number("difference")) /
                                                    static_cast<double>(number("count")))});
    }
    return table;
}

}  // namespace pqvp::platform
