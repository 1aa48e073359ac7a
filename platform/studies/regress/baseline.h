#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "platform/studies/regress/case.h"

namespace pqvp::platform {

/// By name: "cycles", "cycles.REGION", "stack_bytes" and "code_bytes".
using Figures = std::map<std::string, std::uint64_t>;

Figures figures_of(const RunResult& report);

/// The figures that cases had when they were last accepted.
class Baseline {
public:
    /// Throws InputError.
    static Baseline read(const std::filesystem::path& path);

    /// For an update. A file that is missing or empty has no cases yet, and one with comments is
    /// refused.
    static Baseline read_or_begin(const std::filesystem::path& path);

    /// How many the case has; 0 if it is not there.
    [[nodiscard]] std::size_t count_figures(const std::string& name) const;

    [[nodiscard]] bool has(const std::string& name) const { return cases_.contains(name); }

    /// A line for each figure that has grown by more than `percent`. Empty if none has.
    [[nodiscard]] std::string growth(const std::string& name, const Figures& now,
                                     double percent) const;

    void set(const std::string& name, Figures figures) { cases_[name] = std::move(figures); }

    /// Adds these cases to the file, whose other cases stay, even those that another process adds
    /// at the same time. Throws InputError.
    void merge_into(const std::filesystem::path& path) const;

private:
    /// A case to a line, so that a change reads well in a diff.
    [[nodiscard]] std::string to_json() const;

    std::map<std::string, Figures> cases_;
};

}  // namespace pqvp::platform
