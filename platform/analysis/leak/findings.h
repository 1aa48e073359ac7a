#pragma once

#include <boost/json/value.hpp>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "platform/formats/elf/debug_info.h"

namespace pqvp::platform {

/// The calls in progress, outermost first, and then the instruction itself.
using CallPath = std::vector<std::uint32_t>;

/// The leaks of a run. Those of one instruction, reached from one call, count as one.
class Findings {
public:
    /// `kind` is the word in the report, and `subject` what depends on a secret.
    void add(std::string_view kind, const std::string& subject, const CallPath& path);

    [[nodiscard]] std::size_t size() const { return findings_.size(); }
    [[nodiscard]] std::string to_text(const DebugInfo& debug_info) const;
    [[nodiscard]] boost::json::array to_json(const DebugInfo& debug_info) const;

private:
    struct Finding {
        std::string kind;
        std::string subject;
        CallPath path;
        std::uint64_t count = 0;
    };

    std::vector<Finding> findings_;  ///< In the order in which they first happened.
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::string>, std::size_t> index_;
};

}  // namespace pqvp::platform
