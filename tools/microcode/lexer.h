#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pqvp::microcode {

struct Token {
    enum class Kind { name, number, symbol, line_end, file_end };

    Kind kind;
    std::string text;
    unsigned line;
};

/// Drops comments, and line ends inside brackets. Throws InputError for a stray character.
std::vector<Token> tokenize(std::string_view origin, std::string_view text);

}  // namespace pqvp::microcode
