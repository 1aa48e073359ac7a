#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace pqvp {

std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view first, std::string_view second);

/// The items of "a, b,c", without the spaces around them and without empty ones.
std::vector<std::string> split_list(std::string_view list);

/// One word for a POSIX shell.
std::string shell_word(std::string_view text);

/// "unknown KIND 'NAME'", with the nearest of `known`, or all of them when none is near.
std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known);

/// The element of `items` with this `name`, in any letter case. Throws InputError if there is none.
template <typename Items>
const auto& find_named(const Items& items, std::string_view kind, std::string_view name) {
    for (const auto& item : items) {
        if (equal_ignoring_case(item.name, name)) {
            return item;
        }
    }
    std::vector<std::string> known;
    for (const auto& item : items) {
        known.emplace_back(item.name);
    }
    throw InputError{"{}", unknown_name(kind, name, known)};
}

}  // namespace pqvp
