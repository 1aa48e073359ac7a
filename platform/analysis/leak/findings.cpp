#include "platform/analysis/leak/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "platform/formats/report/table.h"

namespace pqvp::platform {
namespace {

constexpr std::size_t deepest_trace = 12;

/// The `count` innermost calls, and the instruction.
CallPath innermost(const CallPath& path, std::size_t count) {
    return {path.end() - static_cast<std::ptrdiff_t>(std::min(path.size(), count + 1)), path.end()};
}

}  // namespace

std::vector<SourceLocation> Finding::frames(const DebugInfo& debug_info) const {
    std::vector<SourceLocation> places;
    for (auto pc = path.rbegin(); pc != path.rend() && places.size() < deepest_trace; ++pc) {
        const std::vector<SourceLocation> inlined = debug_info.locate(*pc);
        places.insert(places.end(), inlined.begin(), inlined.end());
        if (places.back().function == "main") {
            break;
        }
    }
    return places;
}

std::string Finding::to_text(const DebugInfo& debug_info) const {
    std::string text =
        fmt::format("leak: {} depends on a secret ({}, at {:#010x})\n", subject,
                    count == 1 ? "once" : with_commas(count) + " times", path.back());
    std::string_view relation = "in";
    for (const SourceLocation& frame : frames(debug_info)) {
        text += fmt::format("  {} {}\n", std::exchange(relation, "from"), frame.to_string());
    }
    return text;
}

boost::json::object Finding::to_json(const DebugInfo& debug_info) const {
    const SourceLocation place = debug_info.locate(path.back()).front();
    return {{"kind", kind},      {"subject", subject},         {"count", count},
            {"pc", path.back()}, {"function", place.function}, {"file", place.file},
            {"line", place.line}};
}

void Findings::add(std::string_view kind, const std::string& subject, const CallPath& path) {
    const CallPath shown = innermost(path, deepest_trace);
    const auto [place, is_new] = index_.try_emplace({shown, subject}, findings_.size());
    if (is_new) {
        findings_.push_back({std::string{kind}, subject, shown});
        if (on_new) {
            on_new(findings_.back());
        }
    }
    ++findings_[place->second].count;
}

std::vector<Finding> merged_by_call(const std::vector<Finding>& findings) {
    std::vector<Finding> merged;
    std::map<std::tuple<CallPath, std::string>, std::size_t> index;
    for (const Finding& finding : findings) {
        const auto [place, is_new] =
            index.try_emplace({innermost(finding.path, 1), finding.subject}, merged.size());
        if (is_new) {
            merged.push_back(finding);
        } else {
            merged[place->second].count += finding.count;
        }
    }
    return merged;
}

}  // namespace pqvp::platform
