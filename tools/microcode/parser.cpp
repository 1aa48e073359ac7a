#include <array>
#include <utility>

#include "base/error.h"
#include "tools/microcode/lexer.h"
#include "tools/microcode/syntax.h"

namespace pqvp::microcode {
namespace {

constexpr unsigned max_nesting = 200;

constexpr std::array<std::pair<std::string_view, Statement::Kind>, 5> declarations{{
    {"parameter", Statement::Kind::parameter},
    {"input", Statement::Kind::input},
    {"output", Statement::Kind::output},
    {"register", Statement::Kind::storage},
    {"queue", Statement::Kind::queue},
}};

Expression combine(Expression::Kind kind, std::string text, Expression left, Expression right) {
    Expression whole{kind, std::move(text)};
    whole.operands.push_back(std::move(left));
    whole.operands.push_back(std::move(right));
    return whole;
}

// NOLINTBEGIN(misc-no-recursion): the grammar nests, up to max_nesting.
class Parser {
public:
    Parser(std::string_view origin, std::string_view text)
        : origin_{origin}, tokens_{tokenize(origin, text)} {}

    std::vector<Statement> file() {
        std::vector<Statement> all = statements(0);
        if (peek().kind != Token::Kind::file_end) {
            fail("a statement");
        }
        return all;
    }

private:
    std::vector<Statement> statements(unsigned depth) {
        std::vector<Statement> all;
        while (peek().kind != Token::Kind::file_end && peek().text != "}") {
            if (peek().kind == Token::Kind::line_end) {
                ++position_;
                continue;
            }
            if (!declare(all)) {
                all.push_back(statement(depth));
            }
            if (peek().kind < Token::Kind::line_end && peek().text != "}") {
                fail("the end of the line");
            }
        }
        return all;
    }

    /// Each name of a declaration becomes a statement of its own.
    bool declare(std::vector<Statement>& all) {
        for (const auto& [keyword, kind] : declarations) {
            if (!accept(keyword)) {
                continue;
            }
            const bool complex = accept("complex");
            do {
                all.push_back({kind, peek().line, name(), complex});
                while (accept("[")) {
                    all.back().expressions.push_back(sum(0));
                    expect("]");
                }
            } while (accept(","));
            return true;
        }
        return false;
    }

    Statement statement(unsigned depth) {
        const unsigned line = peek().line;
        if (accept("machine")) {
            return {Statement::Kind::machine, line, name()};
        }
        if (accept("next_bit")) {
            return {Statement::Kind::next_bit, line};
        }
        if (accept("prime")) {
            return {.kind = Statement::Kind::prime, .line = line, .expressions = {sum(0)}};
        }
        if (accept("return")) {
            return {.kind = Statement::Kind::result, .line = line, .expressions = {sum(0)}};
        }
        if (accept("repeat")) {
            return with_body(
                {.kind = Statement::Kind::repeat, .line = line, .expressions = {sum(0)}}, depth);
        }
        if (accept("routine")) {
            return with_body({Statement::Kind::routine, line, name()}, depth);
        }
        if (accept("function")) {
            Statement function{Statement::Kind::function, line, name()};
            expect("(");
            function.expressions = items(")", 0);
            return with_body(std::move(function), depth);
        }

        Statement plain{.kind = Statement::Kind::evaluation, .line = line, .expressions = {sum(0)}};
        if (accept("=")) {
            plain.kind = Statement::Kind::assignment;
            plain.expressions.push_back(sum(0));
        }
        return plain;
    }

    Statement with_body(Statement head, unsigned depth) {
        expect("{");
        head.body = statements(deeper(depth));
        expect("}");
        return head;
    }

    Expression sum(unsigned depth) {
        Expression left = product(depth);
        while (peek().text == "+" || peek().text == "-") {
            const std::string symbol = tokens_[position_++].text;
            depth = deeper(depth);
            left = combine(Expression::Kind::binary, symbol, std::move(left), product(depth));
        }
        return left;
    }

    Expression product(unsigned depth) {
        Expression left = power(depth);
        while (peek().text == "*" || peek().text == "/" || peek().text == "%") {
            const std::string symbol = tokens_[position_++].text;
            depth = deeper(depth);
            left = combine(Expression::Kind::binary, symbol, std::move(left), power(depth));
        }
        return left;
    }

    Expression power(unsigned depth) {
        if (accept("-")) {
            return {Expression::Kind::negation, "-", {power(deeper(depth))}};
        }
        Expression base = primary(depth);
        while (accept("[")) {
            depth = deeper(depth);
            base = combine(Expression::Kind::index, "[", std::move(base), sum(depth));
            expect("]");
        }
        if (accept("^")) {
            return combine(Expression::Kind::binary, "^", std::move(base), power(deeper(depth)));
        }
        return base;
    }

    Expression primary(unsigned depth) {
        if (peek().kind == Token::Kind::number) {
            return {Expression::Kind::number, tokens_[position_++].text};
        }
        if (accept("[")) {
            return {Expression::Kind::list, "[", items("]", deeper(depth))};
        }
        if (accept("(")) {
            Expression inner = sum(deeper(depth));
            expect(")");
            return inner;
        }
        if (peek().kind != Token::Kind::name) {
            fail("a value");
        }
        std::string word = name();
        if (accept("(")) {
            return {Expression::Kind::call, std::move(word), items(")", deeper(depth))};
        }
        return {Expression::Kind::name, std::move(word)};
    }

    std::vector<Expression> items(std::string_view closer, unsigned depth) {
        std::vector<Expression> all;
        while (!accept(closer)) {
            if (!all.empty() && !accept(",")) {
                fail(fmt::format("',' or '{}'", closer));
            }
            all.push_back(sum(depth));
        }
        return all;
    }

    [[nodiscard]] unsigned deeper(unsigned depth) const {
        if (depth == max_nesting) {
            throw InputError{"{}:{}: nested more than {} deep", origin_, peek().line, max_nesting};
        }
        return depth + 1;
    }

    std::string name() {
        if (peek().kind != Token::Kind::name) {
            fail("a name");
        }
        return tokens_[position_++].text;
    }

    bool accept(std::string_view text) {
        const bool found = peek().text == text;
        position_ += found ? 1 : 0;
        return found;
    }

    void expect(std::string_view text) {
        if (!accept(text)) {
            fail(fmt::format("'{}'", text));
        }
    }

    [[noreturn]] void fail(std::string_view expected) const {
        const std::string_view quote = peek().kind < Token::Kind::line_end ? "'" : "";
        throw InputError{"{}:{}: expected {}, not {}{}{}",
                         origin_,
                         peek().line,
                         expected,
                         quote,
                         peek().text,
                         quote};
    }

    [[nodiscard]] const Token& peek() const { return tokens_[position_]; }

    std::string_view origin_;
    std::vector<Token> tokens_;
    std::size_t position_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Formulas parse_formulas(std::string origin, std::string text) {
    std::vector<Statement> statements = Parser{origin, text}.file();
    if (statements.empty() || statements.front().kind != Statement::Kind::machine) {
        throw InputError{"{}:{}: formulas begin with 'machine hecc' or 'machine sike'", origin,
                         statements.empty() ? 1 : statements.front().line};
    }
    std::string machine = statements.front().name;
    statements.erase(statements.begin());
    return {std::move(origin), std::move(text), std::move(machine), std::move(statements)};
}

}  // namespace pqvp::microcode
