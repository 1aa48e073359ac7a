#include "platform/studies/compare/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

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
    std::ranges::copy(comparison.interrupts, std::back_inserter(rows));
    rows.push_back(comparison.total);
    return rows;
}

std::string signed_cycles(std::int64_t cycles) {
    return (cycles < 0 ? "-" : cycles > 0 ? "+" : "") + with_commas(std::abs(cycles));
}

boost::json::object row_json(const TimingRow& row) {
    boost::json::object causes;
    for (std::size_t i = 0; i < cause_names.size(); ++i) {
        causes[cause_names.at(i)] = row.causes.parts().at(i);
    }
    const auto of_model = [&row](const boost::json::value& figure) {
        return row.has_model ? figure : nullptr;
    };
    return {{"count", row.count},
            {"tlm_cycles", of_model(row.tlm)},
            {"rtl_cycles", row.rtl},
            {"difference", of_model(row.difference())},
            {"causes", of_model(causes)}};
}

boost::json::object rows_json(const std::vector<TimingRow>& rows) {
    boost::json::object members;
    for (const TimingRow& row : rows) {
        members[row.name] = row_json(row);
    }
    return members;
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
                add_span(event.block(), run, event, operation_label(event));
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

    /// Gives the spans away.
    boost::json::value take_json(const std::vector<TimingRow>& lane_order) {
        boost::json::array labels(labels_.size());
        for (const auto& [label, index] : labels_) {
            labels[index] = label;
        }
        boost::json::array lanes;
        for (const TimingRow& row : lane_order) {
            if (auto lane = lanes_.extract(row.name)) {
                auto& runs = lane.mapped();
                lanes.push_back(
                    {{"name", row.name},
                     {"tlm", row.has_model ? std::move(runs["tlm"]) : boost::json::array{}},
                     {"rtl", std::move(runs["rtl"])}});
            }
        }
        return {{"labels", std::move(labels)}, {"lanes", std::move(lanes)}};
    }

private:
    void add_span(const std::string& lane, const char* run, const Event& span,
                  const std::string& label) {
        boost::json::array& numbers = lanes_[lane][run];
        numbers.insert(numbers.end(), {span.cycle, span.busy, span.stalled,
                                       labels_.try_emplace(label, labels_.size()).first->second});
    }

    std::map<std::string, std::size_t> labels_;
    std::map<std::string, std::map<std::string, boost::json::array>> lanes_;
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

boost::json::object timing_json(const Comparison& comparison) {
    return {{"total", row_json(comparison.total)},
            {"regions", rows_json(comparison.regions)},
            {"blocks", rows_json(comparison.blocks)},
            {"operations", rows_json(comparison.operations)},
            {"interrupts", rows_json(comparison.interrupts)},
            {"divergence",
             comparison.divergence ? boost::json::value(*comparison.divergence) : nullptr}};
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
    page.widget("timeline", timeline.take_json(rows_of(comparison, false)));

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
