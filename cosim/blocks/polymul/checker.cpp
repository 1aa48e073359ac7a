#include "cosim/blocks/polymul/checker.h"

#include <algorithm>
#include <bit>

#include "base/arithmetic.h"
#include "cosim/golden/common/ntl.h"
#include "cosim/golden/ternary/ternary.h"

namespace pqvp::cosim {
namespace {

using golden::Coefficients;
using namespace regs::polymul;

long as_signed(std::uint32_t word) {
    return static_cast<std::int32_t>(word);
}

struct Limit {
    bool applies;
    long value;
    long min;
    long max;
};

/// The limits that docs/registers/polymul.md gives.
bool within_limits(const Arguments& a) {
    const bool loads = a.opcode == Opcode::load;
    const bool stores = a.opcode == Opcode::store;
    const bool multiplies = a.opcode == Opcode::multiply;
    const bool scatters = a.opcode == Opcode::scatter;
    const bool maps = !multiplies && !scatters;
    const bool binomial = loads && a.format == Format::binomial;
    const std::initializer_list<Limit> limits{
        {true, a.modulus, 2, 65536},
        {true, a.count, 1, multiplies ? a.degree : UINT32_MAX},
        {maps, a.source_modulus, 0, 65536},
        {maps, as_signed(a.scale), -32768, 32767},
        {!scatters, as_signed(a.offset), -32768, 32767},
        {!scatters, a.add, 0, 1},
        {loads || stores, static_cast<long>(a.format), 0, loads ? 2 : 1},
        {(loads || stores) && a.format != Format::trits, a.width, 1, stores || binomial ? 16 : 32},
        {binomial, a.width % 2, 0, 0},
        {stores, a.gain, 0, 65535},
        {stores, a.bias, 0, 65535},
        {stores, a.shift, 0, 16},
        {multiplies, static_cast<long>(a.ring), 0, 2},
        {multiplies, a.degree, 2, 65535},
        {multiplies, a.terms, 1, 15},
        {scatters, a.draws, 1, 65535},
        {scatters, a.divisor, 1, 65535},
        {scatters, a.weight, 0, 65535}};
    return std::ranges::all_of(limits, [](const Limit& limit) {
        return !limit.applies || (limit.min <= limit.value && limit.value <= limit.max);
    });
}

Coefficients read_numbers(const Arguments& a, InputStream& input) {
    if (a.format == Format::trits) {
        return golden::unpack_trits(input.read(ceil_div(a.count, 5)));
    }
    Coefficients numbers = golden::unpack(input.read(ceil_div(a.count * a.width, 8)), a.width);
    if (a.format == Format::binomial) {
        for (long& number : numbers) {
            const auto bits = static_cast<unsigned>(number);
            number = std::popcount(bits % (1U << a.width / 2)) - std::popcount(bits >> a.width / 2);
        }
    }
    return numbers;
}

Bytes write_numbers(const Arguments& a, Coefficients numbers) {
    const bool trits = a.format == Format::trits;
    for (long& number : numbers) {
        number = ((number * a.gain + a.bias) >> a.shift) % (trits ? 4 : 1L << a.width);
    }
    return trits ? golden::pack_trits(numbers) : golden::pack(numbers, a.width);
}

NTL::ZZX ring_polynomial(const Arguments& a) {
    NTL::ZZX polynomial = golden::binomial(a.degree, a.ring == Ring::negacyclic ? 1 : -1);
    NTL::SetCoeff(polynomial, 1, a.ring == Ring::trinomial ? -1 : 0);
    return polynomial;
}

}  // namespace

Expected PolymulChecker::expect(const Command& command, InputStream& input) {
    const auto a = command.as<Arguments>();
    begun_ |= a.resume == 0;
    if (!begun_) {
        return {Error::bad_state};
    }
    if (a.opcode > Opcode::scatter) {
        return {Error::bad_opcode};
    }
    if (!within_limits(a)) {
        return {Error::bad_argument};
    }
    if (const Error error = misplacement(a); error != Error::none) {
        return {error};
    }

    if (a.opcode == Opcode::store) {
        return {.output = write_numbers(a, result(a, input))};
    }
    if (a.opcode == Opcode::scatter) {
        scatter(a, input);
    } else {
        std::ranges::copy(result(a, input), memory_.begin() + a.destination);
    }
    return {};
}

Error PolymulChecker::misplacement(const Arguments& a) const {
    const long capacity = std::ssize(memory_);
    const long count = a.count;
    const bool writes = a.opcode != Opcode::store;
    bool outside = writes && a.destination + count > capacity;
    bool overlap = false;

    // The result must start at least `lead` coefficients below an operand, or past its end.
    const auto reads = [&](long address, long size, long lead) {
        outside |= address + size > capacity;
        overlap |= writes && address - lead < a.destination && a.destination < address + size;
    };
    if (a.opcode == Opcode::multiply) {
        reads(a.source, long{a.terms} * a.degree, count);
        reads(a.operand, long{a.terms} * a.degree, count);
    } else if (a.opcode != Opcode::load && a.opcode != Opcode::scatter) {
        reads(a.source, a.opcode == Opcode::spread ? 1 : count, 0);
    }
    if (a.opcode != Opcode::scatter && a.add == 1) {
        reads(a.addend, count, 0);
    }
    if (outside) {
        return Error::out_of_range;
    }
    return overlap ? Error::overlap : Error::none;
}

Coefficients PolymulChecker::at(std::size_t address, std::size_t count) const {
    const auto coefficients = std::span{memory_}.subspan(address, count);
    return {coefficients.begin(), coefficients.end()};
}

Coefficients PolymulChecker::result(const Arguments& a, InputStream& input) const {
    Coefficients values;
    switch (a.opcode) {
        case Opcode::load: values = read_numbers(a, input); break;
        case Opcode::spread: values.assign(a.count, memory_[a.source]); break;
        case Opcode::multiply: values = sum_of_products(a); break;
        default: values = at(a.source, a.count);
    }
    values.resize(a.count);

    for (std::size_t i = 0; i < values.size(); ++i) {
        long value = values[i];
        if (a.opcode != Opcode::multiply) {
            value -= value >= ceil_div(a.source_modulus, 2) ? a.source_modulus : 0;
            value *= as_signed(a.scale);
        }
        const long addend = a.add == 1 ? memory_[a.addend + i] : 0;
        values[i] = golden::mod(value + as_signed(a.offset) + addend, a.modulus);
    }
    return values;
}

Coefficients PolymulChecker::sum_of_products(const Arguments& a) const {
    NTL::ZZX sum;
    for (std::size_t term = 0; term < a.terms; ++term) {
        sum += golden::to_polynomial(at(a.source + term * a.degree, a.degree)) *
               golden::to_polynomial(at(a.operand + term * a.degree, a.degree));
    }
    return golden::to_coefficients(sum % ring_polynomial(a), a.degree, a.modulus);
}

void PolymulChecker::scatter(const Arguments& a, InputStream& input) {
    const auto polynomial = std::span{memory_}.subspan(a.destination, a.count);
    long sign = 1;
    long left = a.weight;
    for (const long word : golden::unpack(input.read(2 * std::size_t{a.draws}), 16)) {
        const std::size_t place = static_cast<std::size_t>(word) / a.divisor;
        if (left > 0 && place < polynomial.size() && polynomial[place] == 0) {
            polynomial[place] = golden::mod(sign, a.modulus);
            sign = -sign;
            --left;
        }
    }
}

}  // namespace pqvp::cosim
