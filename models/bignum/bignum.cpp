#include "models/bignum/bignum.h"

#include <algorithm>

namespace pqvp::models {
namespace {

using regs::bignum::Opcode;

constexpr unsigned word_bits = 32;
constexpr unsigned max_bits = 2200;
constexpr unsigned max_words = ceil_div(max_bits, word_bits);

}  // namespace

Bignum::Bignum(const Parameters& parameters)
    : AcceleratorModel{regs::bignum::layout, parameters, parameters.get("registers")},
      registers_(parameters.get("registers")) {}

Task<ErrorCode> Bignum::execute(const Command& command) {
    const auto arguments = command.as<Arguments>();
    if (const Error error = check(arguments); error != Error::none) {
        co_return error;
    }
    if (arguments.opcode == Opcode::set_modulus) {
        const mpz_class modulus = co_await take_number(arguments.words);
        work(word_bits);  // -1 / N, bit by bit.
        co_return set_modulus(modulus, arguments.words);
    }
    if (arguments.opcode == Opcode::load) {
        const mpz_class number = co_await take_number(arguments.words);
        work(words_ - arguments.words + words_);  // The leading zeros, and the write-back.
        if (number >= modulus_) {
            co_return Error::operand_not_below_modulus;
        }
        registers_[arguments.destination] = number;
    } else if (arguments.opcode == Opcode::store) {
        co_await give_number(registers_[arguments.a].value_or(0));
    } else {
        compute(arguments);
    }
    co_return Error::none;
}

Steps Bignum::wipe() {
    words_ = 0;
    std::ranges::fill(registers_, std::nullopt);
    return registers_.size() * max_words;
}

Bignum::Error Bignum::check(const Arguments& arguments) const {
    const auto& [opcode, destination, a, b, words] = arguments;
    const std::size_t count = registers_.size();
    switch (opcode) {
        case Opcode::set_modulus:
            if (words < 2) {
                return Error::bad_argument;
            }
            return words > max_words ? Error::modulus_too_long : Error::none;
        case Opcode::load:
            if (destination >= count || words == 0) {
                return Error::bad_argument;
            }
            if (words_ == 0) {
                return Error::bad_state;
            }
            return words > words_ ? Error::operand_too_long : Error::none;
        case Opcode::store:
            if (a >= count) {
                return Error::bad_argument;
            }
            return registers_[a] ? Error::none : Error::bad_state;
        case Opcode::add:
        case Opcode::subtract:
        case Opcode::multiply:
            if (std::max({destination, a, b}) >= count) {
                return Error::bad_argument;
            }
            return registers_[a] && registers_[b] ? Error::none : Error::bad_state;
    }
    return Error::bad_opcode;
}

// A word a step; a beat comes with its lower one.
Task<mpz_class> Bignum::take_number(unsigned words) {
    std::vector<std::uint32_t> parts;
    while (parts.size() < words) {
        const std::uint64_t beat = co_await take();
        parts.push_back(static_cast<std::uint32_t>(beat));
        if (parts.size() < words) {
            parts.push_back(static_cast<std::uint32_t>(beat >> word_bits));
            work(1);
        }
    }
    mpz_class number;
    mpz_import(number.get_mpz_t(), words, -1, sizeof parts[0], 0, 0, parts.data());
    co_return number;
}

// A word a step; a beat goes with its upper one.
Task<> Bignum::give_number(mpz_class number) {
    std::vector<std::uint64_t> beats(ceil_div(words_, 2));
    mpz_export(beats.data(), nullptr, -1, sizeof beats[0], 0, 0, number.get_mpz_t());
    for (unsigned word = 0; word < words_; word += 2) {
        const unsigned words = std::min(2U, words_ - word);
        work(words - 1);
        co_await give(Beat::of(beats[word / 2], 4 * words, word + words == words_));
    }
}

Bignum::Error Bignum::set_modulus(const mpz_class& modulus, unsigned words) {
    words_ = 0;
    std::ranges::fill(registers_, std::nullopt);
    const std::size_t bits = mpz_sizeinbase(modulus.get_mpz_t(), 2);
    if (modulus % 2 == 0) {
        return Error::modulus_even;
    }
    if (ceil_div(bits, word_bits) < words) {
        return Error::modulus_top_word_zero;
    }
    if (bits > max_bits) {
        return Error::modulus_too_long;
    }
    words_ = words;
    modulus_ = modulus;
    const mpz_class radix = mpz_class{1} << (mp_bitcnt_t{word_bits} * words);
    mpz_invert(inverse_radix_.get_mpz_t(), radix.get_mpz_t(), modulus.get_mpz_t());
    return Error::none;
}

void Bignum::compute(const Arguments& arguments) {
    const mpz_class a = registers_[arguments.a].value_or(0);
    const mpz_class b = registers_[arguments.b].value_or(0);
    const Steps w = words_;
    mpz_class result;
    if (arguments.opcode == Opcode::multiply) {
        result = a * b % modulus_ * inverse_radix_;
        // For each word of b: its product with a, a quotient, its product with N, and the carries.
        work(w * (w + 1 + w + 1));
    } else if (arguments.opcode == Opcode::add) {
        result = a + b;
    } else {
        result = a + modulus_ - b;
    }
    work(2 * w);  // One pass compares with N, or makes the sum as well; one writes back.
    registers_[arguments.destination] = result % modulus_;
}

}  // namespace pqvp::models
