#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "platform/regress/case.h"

namespace pqvp::platform {

/// By name: "cycles", "cycles.REGION", "stack_bytes" and "code_bytes".
using Figures = std::map<std::string, std::uint64_t>;

Figures figures_of(const RunResult& report);

/// The figures that cases had when they were last accepted.
class Baseline {
public:
    /// Throws InputError.
    static Baseline read(const std::filesystem::path& path);

    [[nodiscard]] bool has(const std::string& name) const { return cases_.contains(name); }

    /// A line for each figure that has grown by more than `percent`. Empty if none has.
    [[nodiscard]] std::string growth(const std::string& name, const Figures& now,
                                     double percent) const;

    void set(const std::string& name, Figures figures) { cases_[name] = std::move(figures); }

    /// Drops the cases that the suite no longer has.
    void keep_only(const std::vector<Case>& suite);

    /// A case to a line, so that a change reads well in a diff.
    [[nodiscard]] std::string to_json() const;

private:
    std::map<std::string, Figures> cases_;
};

}  // namespace pqvp::platform
