#include "platform/regress/baseline.h"

#include <fmt/format.h>

#include <boost/json.hpp>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/numbers.h"
#include "platform/report/json.h"
#include "platform/report/table.h"

namespace pqvp::platform {
namespace {

constexpr int baseline_format = 1;
constexpr std::size_t largest_baseline = 64 << 20;

}  // namespace

Figures figures_of(const RunResult& report) {
    Figures figures;
    if (report.cycles) {
        figures["cycles"] = *report.cycles;
    }
    for (const auto& [name, region] : report.regions) {
        figures["cycles." + name] = region.max;
    }
    for (const char* key : {"stack_bytes", "code_bytes"}) {
        if (const auto found = report.extra.find(key);
            found != report.extra.end() && found->second != "null") {
            figures[key] = parse_number(found->second);
        }
    }
    return figures;
}

Baseline Baseline::read(const std::filesystem::path& path) {
    namespace json = boost::json;
    json::error_code error;
    const json::value saved = json::parse(read_text_file(path, largest_baseline), error);
    const json::value* format =
        saved.is_object() ? saved.get_object().if_contains("pqvp_baseline") : nullptr;
    if (format == nullptr) {
        throw InputError{"{}: not a baseline: {}", path.string(),
                         error ? error.message() : "it has no 'pqvp_baseline'"};
    }
    if (*format != baseline_format) {
        throw InputError{"{}: this pqvp reads baseline format {}, not {}", path.string(),
                         baseline_format, json::serialize(*format)};
    }
    Baseline baseline;
    try {
        baseline.cases_ = json::value_to<decltype(cases_)>(saved.at("cases"));
    } catch (const std::exception&) {
        throw InputError{"{}: 'cases' must give each case's figures as whole numbers",
                         path.string()};
    }
    return baseline;
}

std::string Baseline::growth(const std::string& name, const Figures& now, double percent) const {
    std::vector<std::string> lines;
    for (const auto& [figure, before] : cases_.at(name)) {
        const auto found = now.find(figure);
        if (found == now.end()) {
            lines.push_back(
                fmt::format("{} is in the baseline, but is no longer measured", figure));
        } else if (static_cast<double>(found->second) * 100 >
                   static_cast<double>(before) * (100 + percent)) {
            lines.push_back(fmt::format("{} grew from {} to {}, more than the tolerance of {}%",
                                        figure, with_commas(before), with_commas(found->second),
                                        percent));
        }
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

void Baseline::keep_only(const std::vector<Case>& suite) {
    std::set<std::string_view> names;
    for (const Case& one : suite) {
        names.insert(one.name);
    }
    std::erase_if(cases_, [&](const auto& entry) { return !names.contains(entry.first); });
}

std::string Baseline::to_json() const {
    std::vector<std::string> lines;
    for (const auto& [name, figures] : cases_) {
        lines.push_back(fmt::format("  {}: {}", json_string(name),
                                    boost::json::serialize(boost::json::value_from(figures))));
    }
    return fmt::format("{{\"pqvp_baseline\": {}, \"cases\": {{\n{}\n}}}}\n", baseline_format,
                       fmt::join(lines, ",\n"));
}

}  // namespace pqvp::platform
