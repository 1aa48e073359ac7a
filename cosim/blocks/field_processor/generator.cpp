#include "cosim/blocks/field_processor/generator.h"

#include <array>

#include "base/arithmetic.h"
#include "cosim/golden/common/ntl.h"
#include "models/microcode/instruction.h"
#include "models/regs/field_processor_regs.h"

namespace pqvp::cosim {
namespace {

using microcode::encode;
using microcode::Instruction;
using microcode::Op;
using models::Command;
using NTL::ZZ;
using regs::field_processor::Arguments;
using regs::field_processor::Opcode;

// Programs keep to this many registers on each side of one address: the start of the point queue,
// if there is one.
constexpr unsigned reach = 8;

class FieldGenerator final : public Generator {
public:
    explicit FieldGenerator(microcode::Machine machine)
        : machine_{std::move(machine)},
          first_register_{std::min(machine_.registers - reach, microcode::queue_base) - reach} {}

    Stimulus next(Random& random) override {
        // In this order, each command has what it needs, and the last shows what they all did.
        constexpr std::array session{Opcode::prime,  Opcode::write, Opcode::microcode,
                                     Opcode::scalar, Opcode::run,   Opcode::read};
        if (random.one_in(25)) {
            const auto odd = [&] {
                return random.pick({0U, 1U, machine_.registers, machine_.program_words + 1, ~0U});
            };
            return {
                Command::from(Arguments{static_cast<Opcode>(random.between(2, 7)), odd(), odd()})};
        }
        const Opcode opcode = session[turn_++];
        if (turn_ == session.size()) {
            turn_ = random.between(0, 3);
        }
        switch (opcode) {
            case Opcode::prime: return prime(random);
            case Opcode::write: return write(random);
            case Opcode::microcode: return program(random);
            case Opcode::run: return {Command::from(Arguments{opcode, entry_})};
            default: return {Command::from(Arguments{opcode, first_register_, 2 * reach})};
        }
    }

private:
    /// Long runs of equal bits make carries travel far.
    static ZZ number(Random& random, unsigned bits) {
        const ZZ mask = NTL::power2_ZZ(bits) - 1;
        if (random.one_in(4)) {
            return (mask >> random.between(0, bits)) ^ (random.one_in(2) ? mask : ZZ{});
        }
        return golden::from_little_endian(random.bytes(bits / 8 + 1)) & mask;
    }

    Stimulus prime(Random& random) {
        const unsigned least = machine_.prime_low_ones + 1;
        const unsigned most = machine_.max_prime_bits;
        if (random.one_in(30)) {
            --turn_;
            return {Command::from(Arguments{Opcode::prime, 0, random.pick({least - 1, most + 1})})};
        }
        bits_ = random.pick({most, most, random.between(least, most), random.between(least, most)});
        prime_ = number(random, bits_) | NTL::power2_ZZ(bits_ - 1) |
                 (NTL::power2_ZZ(machine_.prime_low_ones) - 1);
        ZZ sent = prime_;
        if (random.one_in(15)) {
            SwitchBit(sent, random.pick({0U, least - 2, bits_ - 1}));
            --turn_;
        }
        return {Command::from(Arguments{Opcode::prime, 0, bits_}), element_bytes(sent)};
    }

    Stimulus write(Random& random) const {
        Stimulus stimulus{Command::from(Arguments{Opcode::write, first_register_, 2 * reach})};
        for (unsigned i = 0; i < 2 * reach; ++i) {
            ZZ element = number(random, bits_) % prime_;
            if (random.one_in(6)) {
                element = prime_ - random.pick({1, 1, 1, 1, 2, 2, 2, 2, 0});
            }
            stimulus.input = concat(stimulus.input, element_bytes(element));
        }
        return stimulus;
    }

    [[nodiscard]] Bytes element_bytes(const ZZ& element) const {
        return golden::to_little_endian(element, std::size_t{ceil_div(bits_, 64)} * 8);
    }

    Instruction arithmetic(Random& random) const {
        const bool clustered = machine_.datapath(bits_).clusters > 1;
        const auto any_register = [&] {
            return static_cast<std::uint8_t>(first_register_ + random.between(0, 2 * reach - 1));
        };
        // With one cluster, either flag is illegal.
        const unsigned odds = clustered ? 2 : 300;
        return {.op = random.pick({Op::add, Op::subtract, Op::multiply, Op::multiply, Op::select}),
                .cluster = static_cast<std::uint8_t>(random.one_in(odds) ? 1 : 0),
                .shared = random.one_in(odds),
                .result = any_register(),
                .a = any_register(),
                .b = any_register()};
    }

    /// Each routine may call the one before it. Six of them nest too deep.
    Stimulus program(Random& random) {
        std::vector<std::uint64_t> words;
        const unsigned routines = random.between(1, 6);
        for (unsigned routine = 0; routine < routines; ++routine) {
            const auto previous = static_cast<std::uint16_t>(entry_);
            entry_ = static_cast<unsigned>(words.size());
            const unsigned length = random.between(1, 60 / routines);
            const unsigned call_at = routine == 0 ? length : random.between(0, length - 1);
            for (unsigned i = 0; i < length; ++i) {
                const Instruction call{.op = Op::call,
                                       .offset = random.pick<std::uint8_t>({0, 1, 4, 127, 255}),
                                       .stride = random.pick<std::uint8_t>({0, 1, 2, 15}),
                                       .target = previous,
                                       .count = random.pick<std::uint16_t>({1, 1, 2, 3})};
                words.push_back(encode(i == call_at        ? call
                                       : random.one_in(10) ? Instruction{Op::next_bit}
                                                           : arithmetic(random)));
            }
            words.push_back(encode({Op::ret}));
        }
        if (random.one_in(12)) {
            // The nearest call that does not go backwards.
            const auto place = static_cast<std::uint16_t>(random.word() % (words.size() - 1));
            words[place] = encode({.op = Op::call, .target = place, .count = 1});
        } else if (random.one_in(6)) {
            // Any bit but the high ones of a count, which would make a legal run very long.
            const unsigned bit = random.pick({random.between(0, 33), random.between(48, 63)});
            words[random.word() % words.size()] ^= std::uint64_t{1} << bit;
        }

        Stimulus stimulus{
            Command::from(Arguments{Opcode::microcode, 0, static_cast<unsigned>(words.size())}),
            Bytes(8 * words.size())};
        for (std::size_t i = 0; i < words.size(); ++i) {
            store_little_endian(std::span{stimulus.input}.subspan(8 * i, 8), words[i]);
        }
        return stimulus;
    }

    microcode::Machine machine_;
    unsigned first_register_;
    std::size_t turn_ = 0;
    ZZ prime_;
    unsigned bits_ = 0;
    unsigned entry_ = 0;
};

}  // namespace

std::unique_ptr<Generator> make_field_generator(microcode::Machine machine) {
    return std::make_unique<FieldGenerator>(std::move(machine));
}

}  // namespace pqvp::cosim
