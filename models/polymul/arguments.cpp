#include "models/polymul/arguments.h"

#include <utility>

namespace pqvp::models {
namespace {

using namespace regs::polymul;

constexpr std::uint32_t max_modulus = 65536;
constexpr std::uint32_t max_halfword = 65535;
constexpr std::uint32_t max_terms = 15;

bool between(std::uint32_t value, std::uint32_t low, std::uint32_t high) {
    return low <= value && value <= high;
}

bool is_short(std::uint32_t value) {
    return std::in_range<std::int16_t>(static_cast<std::int32_t>(value));
}

bool legal_format(const Arguments& a) {
    const bool loads = a.opcode == Opcode::load;
    switch (a.format) {
        case Format::plain: return between(a.width, 1, loads ? 32 : 16);
        case Format::trits: return true;
        case Format::binomial: return loads && between(a.width, 2, 16) && a.width % 2 == 0;
    }
    return false;
}

bool legal(const Arguments& a) {
    const bool sum = is_short(a.offset) && a.add <= 1;
    const bool map = sum && is_short(a.scale) && a.source_modulus <= max_modulus;
    switch (a.opcode) {
        case Opcode::load: return map && legal_format(a);
        case Opcode::store:
            return map && legal_format(a) && a.gain <= max_halfword && a.bias <= max_halfword &&
                   a.shift <= 16;
        case Opcode::multiply:
            return sum && a.ring <= Ring::trinomial && between(a.degree, 2, max_halfword) &&
                   a.count <= a.degree && between(a.terms, 1, max_terms);
        case Opcode::scatter:
            return between(a.draws, 1, max_halfword) && between(a.divisor, 1, max_halfword) &&
                   a.weight <= max_halfword;
        default: return map;
    }
}

struct Range {
    std::uint64_t start = 0;
    std::uint64_t size = 0;

    [[nodiscard]] std::uint64_t end() const { return start + size; }
    [[nodiscard]] bool meets(Range other) const {
        return start < other.end() && other.start < end();
    }

    /// Reads run ahead of writes, so only a result that starts further up does harm.
    [[nodiscard]] bool overtakes(Range read) const {
        return read.start < start && start < read.end();
    }
};

Range source_range(const Arguments& a) {
    switch (a.opcode) {
        case Opcode::store:
        case Opcode::combine: return {a.source, a.count};
        case Opcode::spread: return {a.source, 1};
        case Opcode::multiply: return {a.source, std::uint64_t{a.terms} * a.degree};
        default: return {};
    }
}

}  // namespace

Error refusal(const Arguments& arguments, std::uint32_t capacity) {
    const Arguments& a = arguments;
    if (a.opcode > Opcode::scatter) {
        return Error::bad_opcode;
    }
    if (!legal(a) || !between(a.modulus, 2, max_modulus) || a.count == 0) {
        return Error::bad_argument;
    }

    const bool multiplies = a.opcode == Opcode::multiply;
    const bool adds = a.add != 0 && a.opcode != Opcode::scatter;
    const Range result = a.opcode == Opcode::store ? Range{} : Range{a.destination, a.count};
    const Range source = source_range(a);
    const Range operand = multiplies ? Range{a.operand, source.size} : Range{};
    const Range addend = adds ? Range{a.addend, a.count} : Range{};
    for (const Range range : {result, source, operand, addend}) {
        if (range.end() > capacity) {
            return Error::out_of_range;
        }
    }

    const bool harms_factor = multiplies && (result.meets(source) || result.meets(operand));
    return harms_factor || result.overtakes(source) || result.overtakes(addend) ? Error::overlap
                                                                                : Error::none;
}

}  // namespace pqvp::models
