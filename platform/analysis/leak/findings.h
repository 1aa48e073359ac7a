#pragma once

#include <boost/json/value.hpp>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "platform/formats/elf/debug_info.h"

namespace pqvp::platform {

/// The calls in progress, outermost first, and then the instruction itself.
using CallPath = std::vector<std::uint32_t>;

struct Finding {
    std::string kind;     ///< The word in the report.
    std::string subject;  ///< What depends on a secret.
    CallPath path;
    std::uint64_t count = 0;

    /// Innermost first, with inlined calls.
    [[nodiscard]] std::vector<SourceLocation> frames(const DebugInfo& debug_info) const;

    [[nodiscard]] std::string to_text(const DebugInfo& debug_info) const;
    [[nodiscard]] boost::json::object to_json(const DebugInfo& debug_info) const;
};

/// The leaks of a run, by kind and call path.
class Findings {
public:
    void add(std::string_view kind, const std::string& subject, const CallPath& path);

    /// In the order in which they first happened.
    [[nodiscard]] const std::vector<Finding>& all() const { return findings_; }

    std::function<void(const Finding&)> on_new;

private:
    std::vector<Finding> findings_;
    std::map<std::tuple<CallPath, std::string>, std::size_t> index_;
};

/// Those of one instruction, reached from one call, as one.
std::vector<Finding> merged_by_call(const std::vector<Finding>& findings);

}  // namespace pqvp::platform
