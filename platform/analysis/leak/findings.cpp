#include "platform/analysis/leak/findings.h"

#include <fmt/format.h>

#include <utility>

#include "platform/formats/report/table.h"

namespace pqvp::platform {
namespace {

constexpr std::size_t deepest_trace = 12;

/// Innermost first, with inlined calls.
std::vector<SourceLocation> frames_of(const CallPath& path, const DebugInfo& debug_info) {
    std::vector<SourceLocation> frames;
    for (auto pc = path.rbegin(); pc != path.rend() && frames.size() < deepest_trace; ++pc) {
        const std::vector<SourceLocation> inlined = debug_info.locate(*pc);
        frames.insert(frames.end(), inlined.begin(), inlined.end());
        if (frames.back().function == "main") {
            break;
        }
    }
    return frames;
}

}  // namespace

void Findings::add(std::string_view kind, const std::string& subject, const CallPath& path) {
    const std::uint32_t caller = path.size() > 1 ? path[path.size() - 2] : 0;
    const auto [place, is_new] = index_.try_emplace({path.back(), caller, subject}, size());
    if (is_new) {
        findings_.push_back({std::string{kind}, subject, path});
    }
    ++findings_[place->second].count;
}

std::string Findings::to_text(const DebugInfo& debug_info) const {
    std::string text;
    for (const Finding& finding : findings_) {
        text += fmt::format("leak: {} depends on a secret ({}, at {:#010x})\n", finding.subject,
                            finding.count == 1 ? "once" : with_commas(finding.count) + " times",
                            finding.path.back());
        std::string_view relation = "in";
        for (const SourceLocation& frame : frames_of(finding.path, debug_info)) {
            text += fmt::format("  {} {}\n", std::exchange(relation, "from"), frame.to_string());
        }
    }
    return text;
}

boost::json::array Findings::to_json(const DebugInfo& debug_info) const {
    boost::json::array leaks;
    for (const Finding& finding : findings_) {
        const SourceLocation place = debug_info.locate(finding.path.back()).front();
        leaks.push_back({{"kind", finding.kind},
                         {"subject", finding.subject},
                         {"count", finding.count},
                         {"pc", finding.path.back()},
                         {"function", place.function},
                         {"file", place.file},
                         {"line", place.line}});
    }
    return leaks;
}

}  // namespace pqvp::platform
