#include "models/polymul/polymul.h"

#include <gmpxx.h>

#include <algorithm>
#include <bit>
#include <span>

#include "base/arithmetic.h"
#include "models/polymul/arguments.h"

namespace pqvp::models {
namespace {

using namespace regs::polymul;
using Values = std::vector<std::int64_t>;
__extension__ using DoubleLimb = unsigned __int128;
static_assert(GMP_NUMB_BITS == 64);

// Centring, scaling, 14 steps in the divider, and the write.
constexpr Steps latency = 17;
// To round a result before it is packed, or to look at a drawn place before it is filled.
constexpr Steps extra_stage = 1;
// A draw waits for the write of the one before.
constexpr Steps steps_per_draw = 2;

constexpr unsigned row_coefficients = 16;
constexpr unsigned trits_per_byte = 5;

std::uint32_t params_register(const Parameters& parameters) {
    return parameters.get("capacity") << 16 | parameters.get("multipliers");
}

Values decode(const std::vector<std::uint32_t>& fields, const Arguments& a) {
    Values values;
    values.reserve(a.count + trits_per_byte);
    for (std::uint32_t field : fields) {
        if (a.format == Format::trits) {
            for (unsigned i = 0; i < trits_per_byte; ++i, field /= 3) {
                values.push_back(field % 3);
            }
        } else if (a.format == Format::binomial) {
            values.push_back(std::popcount(field) - 2 * std::popcount(field >> a.width / 2));
        } else {
            values.push_back(field);
        }
    }
    values.resize(a.count);
    return values;
}

std::vector<std::uint32_t> gather_trits(const std::vector<std::uint32_t>& digits) {
    std::vector<std::uint32_t> bytes(ceil_div(digits.size(), trits_per_byte));
    for (std::size_t i = digits.size(); i-- > 0;) {
        std::uint32_t& byte = bytes[i / trits_per_byte];
        byte = 3 * byte + digits[i] % 4;
    }
    return bytes;
}

Values scaled(Values values, const Arguments& a) {
    const std::int64_t modulus = a.source_modulus;
    for (std::int64_t& value : values) {
        value =
            (2 * value >= modulus ? value - modulus : value) * static_cast<std::int32_t>(a.scale);
    }
    return values;
}

/// The polynomial's value at 2^width.
mpz_class evaluate(std::span<const std::uint16_t> coefficients, unsigned width) {
    const std::size_t size = coefficients.size() * width / GMP_NUMB_BITS + 2;
    mpz_class number;
    mp_limb_t* limbs = mpz_limbs_write(number.get_mpz_t(), static_cast<mp_size_t>(size));
    std::fill_n(limbs, size, 0);
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
        const std::size_t bit = i * width;
        const DoubleLimb shifted = DoubleLimb{coefficients[i]} << bit % GMP_NUMB_BITS;
        limbs[bit / GMP_NUMB_BITS] |= static_cast<mp_limb_t>(shifted);
        limbs[bit / GMP_NUMB_BITS + 1] |= static_cast<mp_limb_t>(shifted >> GMP_NUMB_BITS);
    }
    mpz_limbs_finish(number.get_mpz_t(), static_cast<mp_size_t>(size));
    return number;
}

Values digits(const mpz_class& number, unsigned width, std::size_t count) {
    Values values(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t bit = i * width;
        const auto limb = static_cast<mp_size_t>(bit / GMP_NUMB_BITS);
        const DoubleLimb pair = DoubleLimb{mpz_getlimbn(number.get_mpz_t(), limb + 1)}
                                    << GMP_NUMB_BITS |
                                mpz_getlimbn(number.get_mpz_t(), limb);
        values[i] = static_cast<std::int64_t>(pair >> bit % GMP_NUMB_BITS & low_bits(width));
    }
    return values;
}

/// Kronecker substitution, with digits just so wide that no sum carries: 52 bits at most.
Values sum_of_products(std::span<const std::uint16_t> memory, const Arguments& a) {
    const auto left = memory.subspan(a.source, std::size_t{a.terms} * a.degree);
    const auto right = memory.subspan(a.operand, left.size());
    const auto width = static_cast<unsigned>(
        std::bit_width(left.size() * std::ranges::max(left) * std::ranges::max(right)));
    mpz_class sum;
    for (std::size_t start = 0; start < left.size(); start += a.degree) {
        sum += evaluate(left.subspan(start, a.degree), width) *
               evaluate(right.subspan(start, a.degree), width);
    }
    return digits(sum, width, 2 * std::size_t{a.degree});
}

}  // namespace

Polymul::Polymul(const Parameters& parameters)
    : FieldModel{layout, parameters, params_register(parameters)},
      multipliers_{parameters.get("multipliers")},
      memory_(parameters.get("capacity")) {}

Steps Polymul::wipe() {
    std::ranges::fill(memory_, 0);
    wiped_ = true;
    return memory_.size() / row_coefficients;
}

Task<ErrorCode> Polymul::execute(const Command& command) {
    const auto a = command.as<Arguments>();
    if (wiped_ && a.resume != 0) {
        co_return Error::bad_state;
    }
    wiped_ = false;
    const Error error = refusal(a, static_cast<std::uint32_t>(memory_.size()));
    if (error != Error::none) {
        co_return error;
    }
    switch (a.opcode) {
        case Opcode::load: co_await load(a); break;
        case Opcode::store: co_await store(a); break;
        case Opcode::scatter: co_await scatter(a); break;
        case Opcode::combine:
        case Opcode::spread: combine(a); break;
        case Opcode::multiply: multiply(a); break;
    }
    co_return Error::none;
}

Task<> Polymul::load(Arguments a) {
    const Pace pace =
        a.format == Format::trits ? Pace{8, a.count, trits_per_byte} : Pace{a.width, a.count};
    const Fields fields = co_await read_fields(pace);
    write(scaled(decode(fields, a), a), a);
    work(latency);
}

Task<> Polymul::store(Arguments a) {
    Fields fields = reduce(scaled(read(a.source, a.count), a), a);
    for (std::uint32_t& field : fields) {
        field = (field * a.gain + a.bias) >> a.shift;
    }
    Pace pace{a.width, a.count};
    if (a.format == Format::trits) {
        fields = gather_trits(fields);
        pace = {8, a.count, trits_per_byte};
    }
    work(latency + extra_stage);
    co_await write_fields(std::move(fields), pace);
}

Task<> Polymul::scatter(Arguments a) {
    const Pace pace{16, steps_per_draw * (a.draws - 1) + 1, steps_per_draw};
    const Fields draws = co_await read_fields(pace);
    std::uint32_t filled = 0;
    for (const std::uint32_t draw : draws) {
        const std::uint32_t place = draw / a.divisor;
        if (place < a.count && filled < a.weight && memory_[a.destination + place] == 0) {
            memory_[a.destination + place] =
                static_cast<std::uint16_t>(filled++ % 2 == 0 ? 1 : a.modulus - 1);
        }
    }
    work(latency + extra_stage);
}

void Polymul::combine(const Arguments& a) {
    Values values =
        a.opcode == Opcode::spread ? Values(a.count, memory_[a.source]) : read(a.source, a.count);
    write(scaled(std::move(values), a), a);
    work(a.count + latency);
}

void Polymul::multiply(const Arguments& a) {
    write(product(a), a);

    // Each block of rows, for each term, fills the window and then sweeps the second factor.
    const Steps blocks = ceil_div(a.count, multipliers_);
    const Steps sweeps = a.terms * (a.count + blocks * a.degree);
    work(sweeps + a.count + latency);
}

Values Polymul::product(const Arguments& a) const {
    Values values = sum_of_products(memory_, a);
    for (std::uint32_t i = 0; i + 1 < a.degree; ++i) {
        const std::int64_t excess = values[a.degree + i];
        values[i] += a.ring == Ring::negacyclic ? -excess : excess;
        values[i + 1] += a.ring == Ring::trinomial ? excess : 0;
    }
    values.resize(a.count);
    return values;
}

Values Polymul::read(std::uint32_t address, std::uint32_t count) const {
    const auto coefficients = std::span{memory_}.subspan(address, count);
    return {coefficients.begin(), coefficients.end()};
}

Polymul::Fields Polymul::reduce(const Values& values, const Arguments& a) const {
    const std::int64_t modulus = a.modulus;
    Fields residues(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::int64_t addend = a.add != 0 ? memory_[a.addend + i] : 0;
        const std::int64_t rest =
            (values[i] + static_cast<std::int32_t>(a.offset) + addend) % modulus;
        residues[i] = static_cast<std::uint32_t>(rest < 0 ? rest + modulus : rest);
    }
    return residues;
}

void Polymul::write(const Values& values, const Arguments& a) {
    std::ranges::copy(reduce(values, a), memory_.begin() + a.destination);
}

}  // namespace pqvp::models
