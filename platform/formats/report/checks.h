#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/verdict.h"

namespace pqvp::platform {

/// One kind of comparison: `count` of `what` were set against `reference`.
struct Check {
    std::string what;       ///< A noun in the singular, whose plural adds an "s": "operation".
    std::string reference;  ///< Such as "the golden references".
    std::uint64_t count = 0;

    /// Set if the user asked for this check: why, should the count stay 0, it could not be made.
    std::string if_none;

    bool operator==(const Check&) const = default;
};

/// All that a command compared. A pass stands only on what is entered here.
class Checks {
public:
    /// Counts of the same `what` and `reference` add up.
    void add(const Check& check);
    void add(const Checks& more);

    [[nodiscard]] const std::vector<Check>& entries() const { return entries_; }

    /// Such as "221 operations with the golden references; 1 record with its official digest".
    /// Empty if nothing was compared.
    [[nodiscard]] std::string summary() const;

    /// Turns a pass into an error if a check that was asked for was never made, or if
    /// `needs_any` and no check was. Any other verdict stands.
    [[nodiscard]] Verdict uphold(const Verdict& verdict, bool needs_any) const;

    bool operator==(const Checks&) const = default;

private:
    std::vector<Check> entries_;
};

}  // namespace pqvp::platform
