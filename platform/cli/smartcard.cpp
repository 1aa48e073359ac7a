// Sets our cycles beside a paper's. The schemes and the figures are in papers/smartcard.toml.
#include <fmt/format.h>
#include <toml++/toml.h>

#include "base/files.h"
#include "base/installation.h"
#include "platform/cli/command.h"
#include "platform/cli/workload.h"
#include "platform/debug/footprint.h"
#include "platform/debug/session.h"
#include "platform/formats/report/table.h"
#include "platform/formats/vectors/registry.h"

namespace pqvp::cli {
namespace {

using namespace platform;
using PaperNode = toml::node_view<const toml::node>;

void add_rows(PaperNode row, const Workload& workload, const RunResult& outcome, Table& table,
              boost::json::array& json_rows) {
    const std::string& scheme = workload.scheme()->name;
    const std::string impl = row["impl"].value_or("");
    const auto ram = outcome.extra.at("ram").to_number<std::uint64_t>();
    for (std::size_t index = 0;
         const golden::Operation& operation : workload.scheme()->operations) {
        const auto region = outcome.regions.find(operation.name);
        if (region == outcome.regions.end()) {
            continue;
        }
        const std::uint64_t cycles = region->second.max;
        const double ms =
            1e3 * static_cast<double>(cycles) / static_cast<double>(workload.board().clock_hz);
        const bool first = index == 0;
        const auto published = row["published"][index++].value<std::uint64_t>();
        table.add({first ? scheme : "", first ? impl : "", operation.name, with_commas(cycles),
                   fmt::format("{:.1f}", ms), first ? with_commas(ram) : "",
                   published ? with_commas(*published) : "", row["mark"].value_or("")});
        json_rows.push_back(
            {{"scheme", scheme},
             {"impl", impl},
             {"operation", operation.name},
             {"cycles", cycles},
             {"milliseconds", std::stod(fmt::format("{:.3f}", ms))},
             {"peak_ram", ram},
             {"published_cycles", published ? boost::json::value(*published) : nullptr}});
    }
}

void smartcard(const Invocation& given, RunResult& result) {
    const toml::table paper = toml::parse(read_file(shipped("papers/smartcard.toml"), 1 << 20));
    Invocation invocation = given;
    invocation.options.try_emplace("board", 1, paper["board"].value_or(""));
    std::vector<Workload> workloads;
    for (std::size_t i = 0; const PaperNode row = paper["rows"][i]; ++i) {
        workloads.emplace_back(row["scheme"].value_or(""), invocation,
                               row["impl"].value<std::string>());
    }

    std::optional<RamGauge> gauge;
    const std::vector<RunResult> outcomes = run_side_by_side(
        workloads, invocation, "smartcard",
        {.before = [&](Session& session) { gauge.emplace(session.soc()); },
         .after = [&](Session&, RunResult& outcome) { outcome.extra["ram"] = gauge->peak(); }},
        result);
    if (!result.verdict.passed()) {
        return;
    }

    Table table{{"scheme", "impl", "operation", "cycles", "ms", "peak RAM", "published", ""}};
    boost::json::array& json_rows = result.extra["comparison"].emplace_array();
    for (std::size_t i = 0; i < workloads.size(); ++i) {
        add_rows(paper["rows"][i], workloads[i], outcomes[i], table, json_rows);
    }
    fmt::print("{}\n{}", table.to_string(), paper["note"].value_or(""));
}

}  // namespace

Command smartcard_command() {
    return {.name = "smartcard",
            .summary = "Compare lattice schemes and RSA on a smart card with the published figures",
            .example = "pqvp smartcard --set cpu.multiplier_bits=8",
            .shared_options = {"board", "set", "rtl", "engine", "timing", "jobs"},
            .verifies = true,
            .run = smartcard};
}

}  // namespace pqvp::cli
