#include "tools/microcode/lexer.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"

namespace pqvp::microcode {
namespace {

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool is_one_of(char c, std::string_view characters) {
    return characters.find(c) != std::string_view::npos;
}

}  // namespace

std::vector<Token> tokenize(std::string_view origin, std::string_view text) {
    std::vector<Token> tokens;
    unsigned line = 1;
    int open_brackets = 0;
    while (!text.empty()) {
        const char c = text.front();
        std::size_t length = 1;
        if (c == '#') {
            length = std::min(text.find('\n'), text.size());
        } else if (c == '\n') {
            if (open_brackets <= 0) {
                tokens.push_back({Token::Kind::line_end, "the end of the line", line});
            }
            ++line;
        } else if (is_word_character(c)) {
            length = std::ranges::find_if_not(text, is_word_character) - text.begin();
            const auto kind = is_one_of(c, "0123456789") ? Token::Kind::number : Token::Kind::name;
            tokens.push_back({kind, std::string{text.substr(0, length)}, line});
        } else if (is_one_of(c, "+-*/%^=,()[]{}")) {
            open_brackets += (is_one_of(c, "([") ? 1 : 0) - (is_one_of(c, ")]") ? 1 : 0);
            tokens.push_back({Token::Kind::symbol, std::string{c}, line});
        } else if (std::isgraph(static_cast<unsigned char>(c)) != 0) {
            throw InputError{"{}:{}: unexpected character '{}'", origin, line, c};
        } else if (!is_one_of(c, " \t\r")) {
            throw InputError{"{}:{}: unexpected byte {:#04x}; outside comments, formulas are ASCII",
                             origin, line, static_cast<unsigned char>(c)};
        }
        text.remove_prefix(length);
    }
    tokens.push_back({Token::Kind::file_end, "the end of the file", line});
    return tokens;
}

}  // namespace pqvp::microcode
