#include "cosim/blocks/polymul/generator.h"

#include <algorithm>
#include <utility>

namespace pqvp::cosim {
namespace {

using models::Command;
using namespace regs::polymul;

/// Addresses lie within this many coefficients of an end of the memory.
constexpr std::uint32_t end_size = 512;

/// Moves whole 16-bit coefficients unchanged.
Arguments verbatim(Opcode opcode, std::uint32_t address, std::uint32_t count) {
    return {.opcode = opcode,
            .modulus = 65536,
            .count = count,
            .destination = address,
            .source = address,
            .scale = 1,
            .width = 16,
            .gain = 1};
}

std::uint32_t any_modulus(Random& random) {
    return random.pick({2U, 3U, 4591U, 8192U, 65535U, 65536U, 1U << random.between(1, 16),
                        random.between(2, 65536)});
}

std::uint32_t any_short(Random& random) {
    return random.pick({0U, 1U, 1U, -1U, 32767U, -32768U, random.between(0, 65535) - 32768});
}

}  // namespace

Stimulus PolymulGenerator::next(Random& random) {
    if (ends_filled_ < 2) {
        const std::uint32_t start = ends_filled_++ * (capacity_ - end_size);
        return {Command::from(verbatim(Opcode::load, start, end_size))};
    }
    if (read_back_) {
        return {Command::from(*std::exchange(read_back_, std::nullopt))};
    }

    const Arguments arguments = any_command(random);
    if (arguments.opcode != Opcode::store && !random.one_in(8)) {
        read_back_ = verbatim(Opcode::store, arguments.destination, arguments.count);
    }
    Command command = Command::from(arguments);
    if (random.one_in(8)) {
        command.words[random.between(0, layout.argument_count - 1)] = random.pick(
            {0U, 1U, 2U, 3U, 6U, 16U, 17U, 33U, 32768U, -32769U, 65536U, 65537U, capacity_, ~0U});
    }
    // Words of all ones make the largest sums.
    return {command, Bytes(random.one_in(8) ? 4 * arguments.count : 0, 0xff)};
}

Arguments PolymulGenerator::any_command(Random& random) const {
    Arguments a;
    a.opcode = random.pick({Opcode::load, Opcode::load, Opcode::store, Opcode::combine,
                            Opcode::spread, Opcode::multiply, Opcode::multiply, Opcode::scatter});
    const bool loads = a.opcode == Opcode::load;
    const bool multiplies = a.opcode == Opcode::multiply;

    a.ring = random.pick({Ring::negacyclic, Ring::cyclic, Ring::trinomial});
    a.degree = length(random);
    a.terms = a.degree <= 16 ? random.between(1, 15) : random.pick({1U, 1U, 2U});
    a.count = random.one_in(3) ? random.between(1, a.degree) : a.degree;

    const std::uint32_t source_size = multiplies ? a.terms * a.degree : a.count;
    a.source = address(random, source_size);
    a.operand = address(random, source_size);
    // The edges of what may overlap.
    const std::uint32_t near = random.pick({a.source - a.count, a.source, a.source + source_size});
    a.destination = random.one_in(4) ? near + random.between(0, 2) - 1 : address(random, a.count);
    a.add = random.between(0, 1);
    a.addend =
        random.one_in(2) ? a.destination + random.between(0, 2) - 1 : address(random, a.count);

    a.modulus = any_modulus(random);
    a.source_modulus = random.one_in(2) ? 0 : any_modulus(random);
    a.scale = any_short(random);
    a.offset = any_short(random);

    a.format =
        random.pick({Format::plain, Format::trits, loads ? Format::binomial : Format::plain});
    a.width = a.format == Format::binomial ? 2 * random.between(1, 8)
                                           : random.between(1, loads ? 32 : 16);
    a.gain = random.pick({1U, 65535U, random.between(0, 65535)});
    a.bias = random.pick({0U, 65535U, random.between(0, 65535)});
    a.shift = random.between(0, 16);

    a.draws = random.between(1, 100);
    a.divisor = random.pick({65535 / a.count, 65535 / (a.count + 1), random.between(1, 65535)});
    a.weight = random.between(0, a.count);
    a.resume = random.between(0, 1);
    return a;
}

/// Mostly short, and at times just around one or two blocks of rows.
std::uint32_t PolymulGenerator::length(Random& random) const {
    const std::uint32_t blocks = multipliers_ * random.between(1, 2) + random.between(0, 2) - 1;
    return random.one_in(12) ? std::clamp(blocks, 2U, capacity_ / 4) : random.between(2, 70);
}

std::uint32_t PolymulGenerator::address(Random& random, std::uint32_t size) const {
    const std::uint32_t margin = random.one_in(10) ? 0 : random.between(0, end_size / 2);
    return random.one_in(2) ? margin : capacity_ - size - margin;
}

}  // namespace pqvp::cosim
