#include "platform/studies/regress/selection.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/names.h"
#include "base/numbers.h"

namespace pqvp::platform {

void keep_matching(std::vector<Case>& cases, const std::vector<std::string>& patterns) {
    std::erase_if(cases, [&](const Case& one) {
        const std::string name = lower_case(one.name);
        return !patterns.empty() && std::ranges::none_of(patterns, [&](const std::string& pattern) {
            return pattern.find_first_of("*?") == std::string::npos
                       ? name.find(lower_case(pattern)) != std::string::npos
                       : fnmatch(lower_case(pattern).c_str(), name.c_str(), 0) == 0;
        });
    });
}

void keep_shard(std::vector<Case>& cases, std::string_view shard) {
    const std::size_t slash = shard.find('/');
    const std::uint64_t index =
        slash == std::string::npos ? 0 : parse_number(shard.substr(0, slash));
    const std::uint64_t count = index == 0 ? 0 : parse_number(shard.substr(slash + 1));
    if (index == 0 || index > count) {
        throw InputError{"expected I/N with I from 1 to N, such as 2/4"};
    }
    std::vector<Case> kept;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (i % count == index - 1) {
            kept.push_back(std::move(cases[i]));
        }
    }
    cases = std::move(kept);
}

}  // namespace pqvp::platform
