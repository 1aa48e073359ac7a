#include "tools/microcode/algebra.h"

#include <algorithm>
#include <optional>

#include "base/error.h"

// NOLINTBEGIN(misc-no-recursion): values nest, up to max_list_weight.
namespace pqvp::microcode {
namespace {

using Kind = Value::Kind;

constexpr std::size_t max_number_bits = 4096;
constexpr std::size_t max_list_weight = 512;

// Up to here, additions are quicker than a product on every machine.
constexpr int max_small_factor = 8;

std::size_t bits_of(const mpz_class& number) {
    return mpz_sizeinbase(number.get_mpz_t(), 2);
}

std::size_t weight(const Value& value) {
    std::size_t total = 1;
    for (const Value& part : value.parts) {
        total += weight(part);
    }
    return total;
}

bool is_whole(const Value& value) {
    return value.kind == Kind::number && value.number.get_den() == 1 && value.number >= 0;
}

bool same_element(const Value& a, const Value& b) {
    return a.kind == Kind::element && b.kind == Kind::element && a.operand == b.operand;
}

Value on_numbers(char symbol, const Value& a, const Value& b) {
    if (symbol == '%' && (!is_whole(a) || !is_whole(b) || b.is(0))) {
        throw InputError{"'%' takes whole numbers, and a modulus above 0"};
    }
    mpq_class result;
    switch (symbol) {
        case '+': result = a.number + b.number; break;
        case '-': result = a.number - b.number; break;
        case '*': result = a.number * b.number; break;
        default: result = a.number.get_num() % b.number.get_num(); break;
    }
    if (std::max(bits_of(result.get_num()), bits_of(result.get_den())) > max_number_bits) {
        throw InputError{"a number has more than {} bits", max_number_bits};
    }
    return Value::of(result);
}

Value as_complex(const Value& value) {
    return value.kind == Kind::complex ? value : Value::complex(value, {});
}

}  // namespace

Value Value::complex(Value real, Value imaginary) {
    if (std::max(real.kind, imaginary.kind) > Kind::element) {
        throw InputError{"the parts of a complex value are single elements"};
    }
    return {.kind = Kind::complex, .parts = {std::move(real), std::move(imaginary)}};
}

Value Value::list(std::vector<Value> items) {
    Value whole{.kind = Kind::list, .parts = std::move(items)};
    if (weight(whole) > max_list_weight) {
        throw InputError{"a list has more than {} parts", max_list_weight};
    }
    return whole;
}

unsigned Value::count(std::string_view role, unsigned max) const {
    if (!is_whole(*this) || number > max) {
        throw InputError{"{} must be a whole number from 0 to {}", role, max};
    }
    return static_cast<unsigned>(number.get_num().get_ui());
}

void Algebra::set_field(const mpz_class& prime, unsigned radix_bits) {
    prime_ = prime;
    radix_ = mpz_class{1} << radix_bits;
}

Value Algebra::binary(char symbol, const Value& a, const Value& b) {
    if (a.kind == Kind::list || b.kind == Kind::list) {
        return on_lists(symbol, a, b);
    }
    if (symbol == '^') {
        if (!is_whole(b)) {
            throw InputError{"an exponent must be a whole number, 0 or more"};
        }
        return power(a, b.number.get_num());
    }
    if (symbol == '/') {
        if (b.kind != Kind::number || b.is(0)) {
            throw InputError{"a divisor must be a number other than 0; x^(p - 2) inverts x"};
        }
        return binary('*', a, Value::of(1 / b.number));
    }
    if (symbol == '%' || (symbol != '?' && a.kind == Kind::number && b.kind == Kind::number)) {
        return on_numbers(symbol, a, b);
    }
    if (a.kind == Kind::complex || b.kind == Kind::complex) {
        return on_complex(symbol, as_complex(a), as_complex(b));
    }
    return on_elements(symbol, a, b);
}

Value Algebra::on_lists(char symbol, const Value& a, const Value& b) {
    if (a.kind == b.kind && a.parts.size() != b.parts.size()) {
        throw InputError{"lists of {} and {} items do not match", a.parts.size(), b.parts.size()};
    }
    std::vector<Value> items;
    for (std::size_t i = 0; i < (a.kind == Kind::list ? a : b).parts.size(); ++i) {
        items.push_back(binary(symbol, a.kind == Kind::list ? a.parts[i] : a,
                               b.kind == Kind::list ? b.parts[i] : b));
    }
    return Value::list(std::move(items));
}

Value Algebra::on_complex(char symbol, const Value& a, const Value& b) {
    if (symbol == '*') {
        return multiply_complex(a, b);
    }
    Value real = binary(symbol, a.parts[0], b.parts[0]);
    return Value::complex(std::move(real), binary(symbol, a.parts[1], b.parts[1]));
}

Value Algebra::multiply_complex(const Value& a, const Value& b) {
    if (a.parts[1].is(0) || b.parts[1].is(0)) {
        const Value& factor = (a.parts[1].is(0) ? a : b).parts[0];
        const Value& other = a.parts[1].is(0) ? b : a;
        Value real = binary('*', factor, other.parts[0]);
        return Value::complex(std::move(real), binary('*', factor, other.parts[1]));
    }

    const Value a_sum = binary('+', a.parts[0], a.parts[1]);
    if (same_element(a.parts[0], b.parts[0]) && same_element(a.parts[1], b.parts[1])) {
        Value real = binary('*', a_sum, binary('-', a.parts[0], a.parts[1]));
        return Value::complex(std::move(real),
                              binary('*', binary('+', a.parts[0], a.parts[0]), a.parts[1]));
    }

    // Karatsuba.
    const Value reals = binary('*', a.parts[0], b.parts[0]);
    const Value imaginaries = binary('*', a.parts[1], b.parts[1]);
    const Value sums = binary('*', a_sum, binary('+', b.parts[0], b.parts[1]));
    Value real = binary('-', reals, imaginaries);
    return Value::complex(std::move(real), binary('-', sums, binary('+', reals, imaginaries)));
}

Value Algebra::on_elements(char symbol, const Value& a, const Value& b) {
    if ((symbol == '+' || symbol == '*') && a.kind == Kind::number) {
        return on_elements(symbol, b, a);
    }
    if ((symbol == '+' || symbol == '-') && b.is(0)) {
        return a;
    }
    if (symbol == '*' && is_whole(b) && b.number <= max_small_factor) {
        const unsigned factor = b.count("a factor", max_small_factor);
        if (factor <= 1) {
            return factor == 0 ? b : a;
        }
        const Value half = on_elements('*', a, Value::of(factor / 2));
        const Value even = on_elements('+', half, half);
        return factor % 2 == 0 ? even : on_elements('+', even, a);
    }

    const Op op = symbol == '+'   ? Op::add
                  : symbol == '-' ? Op::subtract
                  : symbol == '*' ? Op::multiply
                                  : Op::select;
    const Operand first = operand_of(a);
    return element(dataflow_.apply(op, first, operand_of(b)));
}

/// By sliding windows. The exponent is public.
Value Algebra::power(const Value& base, const mpz_class& exponent) {
    const std::size_t bits = bits_of(exponent);
    const std::size_t window = bits > 256 ? 5 : bits > 32 ? 4 : 1;
    std::vector<Value> odd_powers{base};
    while (odd_powers.size() < std::size_t{1} << (window - 1)) {
        odd_powers.push_back(binary('*', odd_powers.back(), binary('*', base, base)));
    }

    Value result = Value::of(1);
    for (std::size_t top = bits; top > 0;) {
        std::size_t low = top - 1;
        if (mpz_tstbit(exponent.get_mpz_t(), low) != 0) {
            low = mpz_scan1(exponent.get_mpz_t(), top - std::min(top, window));
        }
        const mpz_class digit = (exponent >> low) % (1U << (top - low));
        for (; top > low; --top) {
            result = binary('*', result, result);
        }
        if (digit != 0) {
            result = binary('*', result, odd_powers[digit.get_ui() / 2]);
        }
    }
    return result;
}

Operand Algebra::from_plain(Operand plain) {
    return dataflow_.apply(Op::multiply, plain, constant(radix_ * radix_));
}

Operand Algebra::to_plain(Operand element) {
    return dataflow_.apply(Op::multiply, element, constant(1));
}

Value Algebra::element(Operand operand) const {
    return {.kind = Kind::element, .operand = operand, .generation = dataflow_.generation()};
}

Operand Algebra::operand_of(const Value& value) {
    if (value.kind == Kind::element) {
        if (value.generation != dataflow_.generation()) {
            throw InputError{
                "a value is used across a loop, a routine or next_bit; keep it in a "
                "register"};
        }
        return value.operand;
    }
    if (value.kind != Kind::number) {
        throw InputError{"a list or a complex value stands where one element belongs"};
    }
    mpz_class inverse;
    if (mpz_invert(inverse.get_mpz_t(), value.number.get_den_mpz_t(), prime_.get_mpz_t()) == 0) {
        throw InputError{"a divisor is a multiple of the prime"};
    }
    return constant(value.number.get_num() * inverse * radix_);
}

Operand Algebra::constant(const mpz_class& content) {
    const mpz_class reduced = (content % prime_ + prime_) % prime_;
    const auto index = std::ranges::find(constants_, reduced) - constants_.begin();
    if (index == std::ssize(constants_)) {
        constants_.push_back(reduced);
    }
    return {Operand::Kind::constant, static_cast<unsigned>(index)};
}

}  // namespace pqvp::microcode
// NOLINTEND(misc-no-recursion)
