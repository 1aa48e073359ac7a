#include "platform/studies/compare/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cosim/blocks/registry.h"
#include "platform/formats/report/json.h"
#include "platform/soc/regions.h"

namespace pqvp::platform {
namespace {

/// For each run. It keeps the page below some 40 MB.
constexpr std::size_t most_timeline_spans = 1'000'000;

std::vector<TimingRow> rows_of(const Comparison& comparison, bool operations) {
    std::vector<TimingRow> rows = comparison.regions;
    for (const TimingRow& block : comparison.blocks) {
        rows.push_back(block);
        std::ranges::copy_if(comparison.operations, std::back_inserter(rows),
                             [&](const TimingRow& row) {
                                 return operations && row.name.starts_with(block.name + ".");
                             });
    }
    rows.push_back(comparison.total);
    return rows;
}

std::string signed_cycles(std::int64_t cycles) {
    return (cycles < 0 ? "-" : cycles > 0 ? "+" : "") + with_commas(std::abs(cycles));
}

std::string row_json(const TimingRow& row) {
    if (!row.has_model) {
        return fmt::format(
            R"({{"count":{},"tlm_cycles":null,"rtl_cycles":{},"difference":null,"causes":null}})",
            row.count, row.rtl);
    }
    std::vector<std::string> causes;
    for (std::size_t i = 0; i < cause_names.size(); ++i) {
        causes.push_back(fmt::format(R"("{}":{})", cause_names.at(i), row.causes.parts().at(i)));
    }
    return fmt::format(
        R"({{"count":{},"tlm_cycles":{},"rtl_cycles":{},"difference":{},"causes":{{{}}}}})",
        row.count, row.tlm, row.rtl, row.difference(), fmt::join(causes, ","));
}

std::string rows_json(const std::vector<TimingRow>& rows) {
    std::vector<std::string> members;
    for (const TimingRow& row : rows) {
        members.push_back(json_string(row.name) + ":" + row_json(row));
    }
    return fmt::format("{{{}}}", fmt::join(members, ","));
}

/// The data of timeline.js: for each lane and run, four numbers to a span.
class Timeline {
public:
    void add(const char* run, Spool& log) {
        std::map<unsigned, Cycle> begun;
        std::size_t spans = 0;
        for (log.rewind(); !log.exhausted() && spans < most_timeline_spans;) {
            const auto event = log.get<Event>();
            const unsigned region = event.code % Mark::region_count;
            if (event.kind == Event::Kind::end) {
                ++spans;
                add_span(cosim::accelerators()[event.block].name, run, event,
                         operation_label(event));
            } else if (event.kind == Event::Kind::mark &&
                       event.code == Mark::begin_region + region) {
                begun[region] = event.cycle;
            } else if (event.kind == Event::Kind::mark && event.code == Mark::end_region + region &&
                       begun.contains(region)) {
                ++spans;
                const Event span{.cycle = begun[region], .busy = event.cycle - begun[region]};
                add_span(region_name(region), run, span, region_name(region));
            }
        }
        truncated_ = truncated_ || !log.exhausted();
    }

    [[nodiscard]] bool truncated() const { return truncated_; }

    [[nodiscard]] std::string json(const std::vector<TimingRow>& lane_order) {
        std::vector<std::string> labels(labels_.size());
        for (const auto& [label, index] : labels_) {
            labels[index] = json_string(label);
        }
        std::vector<std::string> lanes;
        for (const TimingRow& row : lane_order) {
            if (lanes_.contains(row.name)) {
                lanes.push_back(fmt::format(
                    R"({{"name":{},"tlm":[{}],"rtl":[{}]}})", json_string(row.name),
                    row.has_model ? lanes_[row.name]["tlm"] : "", lanes_[row.name]["rtl"]));
            }
        }
        return fmt::format(R"({{"labels":[{}],"lanes":[{}]}})", fmt::join(labels, ","),
                           fmt::join(lanes, ","));
    }

private:
    void add_span(const std::string& lane, const char* run, const Event& span,
                  const std::string& label) {
        std::string& numbers = lanes_[lane][run];
        numbers +=
            fmt::format("{}{},{},{},{}", numbers.empty() ? "" : ",", span.cycle, span.busy,
                        span.stalled, labels_.try_emplace(label, labels_.size()).first->second);
    }

    std::map<std::string, std::size_t> labels_;
    std::map<std::string, std::map<std::string, std::string>> lanes_;
    bool truncated_ = false;
};

}  // namespace

Table cycles_table(const Comparison& comparison, bool operations) {
    Table table{{"", "count", "TLM cycles", "RTL cycles", "difference"}};
    for (const TimingRow& row : rows_of(comparison, operations)) {
        const std::string difference =
            row.difference() == 0 ? "0" : fmt::format("{:+.2f}%", row.percent());
        table.add({row.name, row.count == 0 ? "" : with_commas(row.count),
                   row.has_model ? with_commas(row.tlm) : "-", with_commas(row.rtl),
                   row.has_model ? difference : "-"});
    }
    return table;
}

Table causes_table(const Comparison& comparison) {
    Table::Row heading{"RTL - TLM", "cycles"};
    for (std::string name : cause_names) {
        std::ranges::replace(name, '_', ' ');
        heading.push_back(name);
    }
    Table table{heading};
    for (const TimingRow& row : rows_of(comparison, true)) {
        Table::Row cells{row.name, signed_cycles(row.difference())};
        std::ranges::transform(row.causes.parts(), std::back_inserter(cells), signed_cycles);
        if (row.has_model && row.causes.parts() != Causes{}.parts()) {
            table.add(cells);
        }
    }
    return table;
}

std::string timing_json(const Comparison& comparison) {
    return fmt::format(R"({{"total":{},"regions":{},"blocks":{},"operations":{},"divergence":{}}})",
                       row_json(comparison.total), rows_json(comparison.regions),
                       rows_json(comparison.blocks), rows_json(comparison.operations),
                       comparison.divergence ? json_string(*comparison.divergence) : "null");
}

void add_comparison(HtmlPage& page, const Comparison& comparison, Spool& tlm_log, Spool& rtl_log) {
    Timeline timeline;
    timeline.add("tlm", tlm_log);
    timeline.add("rtl", rtl_log);
    page.heading("Timeline");
    page.paragraph(
        "Scroll to zoom, drag to move, and double-click to see all. The pale part of an operation "
        "is its share of stalls.");
    if (timeline.truncated()) {
        page.paragraph(
            fmt::format("Only the first {} spans are shown.", with_commas(most_timeline_spans)));
    }
    page.widget("timeline", timeline.json(rows_of(comparison, false)));

    page.heading("Cycles");
    page.table(cycles_table(comparison, true));
    if (const Table causes = causes_table(comparison); !causes.rows().empty()) {
        page.heading("Causes of the difference");
        page.table(causes);
    }
    if (comparison.divergence) {
        page.paragraph("The runs diverge: " + *comparison.divergence);
    }
}

}  // namespace pqvp::platform
