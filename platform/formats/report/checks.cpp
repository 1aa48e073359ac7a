#include "platform/formats/report/checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/formats/report/table.h"

namespace pqvp::platform {

void Checks::add(const Check& check) {
    const auto same = std::ranges::find_if(entries_, [&](const Check& entry) {
        return entry.what == check.what && entry.reference == check.reference;
    });
    if (same == entries_.end()) {
        entries_.push_back(check);
        return;
    }
    same->count += check.count;
    if (same->if_none.empty()) {
        same->if_none = check.if_none;
    }
}

void Checks::add(const Checks& more) {
    for (const Check& check : more.entries_) {
        add(check);
    }
}

std::string Checks::summary() const {
    std::vector<std::string> parts;
    for (const Check& check : entries_) {
        if (check.count != 0) {
            parts.push_back(fmt::format("{} {}{} with {}", with_commas(check.count), check.what,
                                        check.count == 1 ? "" : "s", check.reference));
        }
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

Verdict Checks::uphold(const Verdict& verdict, bool needs_any) const {
    if (!verdict.passed()) {
        return verdict;
    }
    for (const Check& check : entries_) {
        if (check.count == 0 && !check.if_none.empty()) {
            return {Status::error, fmt::format("no {} was compared with {}: {}", check.what,
                                               check.reference, check.if_none)};
        }
    }
    return needs_any && summary().empty() ? Verdict{Status::error, "nothing was compared"}
                                          : verdict;
}

}  // namespace pqvp::platform
