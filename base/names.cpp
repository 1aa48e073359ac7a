#include "base/names.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <sstream>

namespace pqvp {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

bool equal_ignoring_case(std::string_view first, std::string_view second) {
    return std::ranges::equal(first, second, [](unsigned char a, unsigned char b) {
        return std::tolower(a) == std::tolower(b);
    });
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return lower;
}

std::vector<std::string> split_list(std::string_view list) {
    std::vector<std::string> items;
    std::istringstream stream{std::string{list}};
    for (std::string item; std::getline(stream >> std::ws, item, ',');) {
        item.erase(item.find_last_not_of(" \t") + 1);
        if (!item.empty()) {
            items.push_back(item);
        }
    }
    return items;
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view{"_-+=.,/:"}.find(static_cast<char>(letter)) != std::string::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) {
        return std::string{text};
    }
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? R"('\'')" : std::string{letter};
    }
    return word + '\'';
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
    constexpr std::size_t longest_quoted = 80;
    name = name.substr(0, longest_quoted);
    std::string message = fmt::format("unknown {} '{}'", kind, name);
    if (known.empty()) {
        return message + "; there are none";
    }

    const auto distance = [&](const std::string& candidate) {
        return edit_distance(lower_case(name), lower_case(candidate));
    };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    if (2 * distance(nearest) <= std::max(name.size(), nearest.size())) {
        return fmt::format("{}; did you mean '{}'?", message, nearest);
    }
    if (constexpr std::size_t longest_list = 100; known.size() > longest_list) {
        return fmt::format("{}; the nearest is '{}'", message, nearest);
    }
    const char* separator = "; choose from ";
    for (const std::string& candidate : known) {
        message += std::exchange(separator, ", ") + candidate;
    }
    return message;
}

}  // namespace pqvp
