// The formula language, as docs/microcode.md describes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pqvp::microcode {

struct Expression {
    enum class Kind { number, name, list, index, call, negation, binary };

    Kind kind;
    std::string text;  ///< The digits, the name, the function or the operator.
    std::vector<Expression> operands;
};

struct Statement {
    enum class Kind {
        machine,
        parameter,
        prime,
        input,
        output,
        storage,
        queue,
        function,
        routine,
        repeat,
        next_bit,
        assignment,
        evaluation,
        result,
    };

    Kind kind;
    unsigned line;
    std::string name;
    bool complex = false;  ///< The declared registers hold elements of F_p².
    std::vector<Expression> expressions;
    std::vector<Statement> body;
};

struct Formulas {
    static constexpr std::size_t max_bytes = 1U << 18;

    std::string origin;  ///< The file, for messages.
    std::string text;
    std::string machine;  ///< The block that they are written for.
    std::vector<Statement> statements;
};

/// Throws InputError, with the origin and the line.
Formulas parse_formulas(std::string origin, std::string text);

}  // namespace pqvp::microcode
