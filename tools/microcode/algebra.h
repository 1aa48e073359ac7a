#pragma once

#include <gmpxx.h>

#include <string_view>
#include <vector>

#include "tools/microcode/dataflow.h"

namespace pqvp::microcode {

/// What an expression stands for.
struct Value {  // NOLINT(misc-no-recursion)
    enum class Kind {
        number,   ///< Exact, and known to the tool.
        element,  ///< Of F_p, computed by the block.
        complex,  ///< Of F_p²: parts[0] + parts[1] i, with i² = -1.
        list,
    };

    Kind kind = Kind::number;
    mpq_class number;
    Operand operand{};
    unsigned generation = 0;
    std::vector<Value> parts;

    static Value of(mpq_class number) { return {Kind::number, std::move(number)}; }
    static Value complex(Value real, Value imaginary);
    static Value list(std::vector<Value> items);

    [[nodiscard]] bool is(int integer) const { return kind == Kind::number && number == integer; }

    /// Throws InputError, which names `role`, unless this is a whole number from 0 to `max`.
    [[nodiscard]] unsigned count(std::string_view role, unsigned max) const;
};

/// Turns arithmetic on values into operations on F_p in Montgomery form. Lists work item by item.
/// A mistake in the formulas throws InputError.
class Algebra {
public:
    explicit Algebra(Dataflow& dataflow) : dataflow_{dataflow} {}

    void set_field(const mpz_class& prime, unsigned radix_bits);

    Value binary(char symbol, const Value& a, const Value& b);

    /// `a`, or `b` if the scalar's latest bit differs from the one before.
    Value select(const Value& a, const Value& b) { return binary('?', a, b); }

    /// These cross between the host's plain numbers and Montgomery form.
    Operand from_plain(Operand plain);
    Operand to_plain(Operand element);

    [[nodiscard]] Value element(Operand operand) const;
    Operand operand_of(const Value& value);

    /// As the registers hold them, by the index of their operands.
    [[nodiscard]] const std::vector<mpz_class>& constants() const { return constants_; }

private:
    Value on_lists(char symbol, const Value& a, const Value& b);
    Value on_complex(char symbol, const Value& a, const Value& b);
    Value on_elements(char symbol, const Value& a, const Value& b);
    Value multiply_complex(const Value& a, const Value& b);
    Value power(const Value& base, const mpz_class& exponent);
    Operand constant(const mpz_class& content);

    Dataflow& dataflow_;
    mpz_class prime_;
    mpz_class radix_;
    std::vector<mpz_class> constants_;
};

}  // namespace pqvp::microcode
