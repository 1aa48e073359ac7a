#include "cosim/blocks/bignum/checker.h"
#include "cosim/check/block_type.h"
#include "models/bignum/bignum.h"

namespace pqvp::cosim {
namespace {

using regs::bignum::Arguments;
using regs::bignum::Opcode;

/// Sets a modulus, fills three registers, and then reads every result out.
class BignumGenerator final : public Generator {
public:
    explicit BignumGenerator(const Parameters& parameters)
        : registers_{0, 1, parameters.get("registers") - 1} {}

    Stimulus next(Random& random) override {
        Stimulus stimulus = next_legal(random);
        if (random.one_in(25)) {
            stimulus.command.words[random.between(0, 4)] =
                random.pick({0U, 1U, 6U, registers_.back() + 1, 70U, 128U + 2, ~0U});
        }
        return stimulus;
    }

private:
    Stimulus next_legal(Random& random) {
        if (modulus_.empty() || random.one_in(25)) {
            return new_modulus(random);
        }
        const auto any = [&] { return registers_.at(random.between(0, 2)); };
        if (unread_) {
            const Arguments store{.opcode = Opcode::store, .a = *std::exchange(unread_, {})};
            return {Command::from(store)};
        }
        const Opcode opcode = random.pick(
            {Opcode::load, Opcode::add, Opcode::subtract, Opcode::multiply, Opcode::multiply});
        Arguments arguments{opcode, any(), any(), any()};
        if (loaded_ < registers_.size()) {
            arguments = {Opcode::load, registers_.at(loaded_++)};
        } else {
            unread_ = arguments.destination;
        }
        const Bytes operand = random.one_in(3) ? near_modulus(random) : smaller_number(random);
        arguments.words = static_cast<std::uint32_t>(operand.size() / 4);
        return {Command::from(arguments), operand};
    }

    Stimulus new_modulus(Random& random) {
        const std::uint32_t words =
            random.one_in(4) ? random.pick({32U, 53U, 64U, 69U}) : random.between(2, 9);
        modulus_ = number(random, words);
        if (!random.one_in(12)) {
            modulus_.front() |= 1;
            modulus_[modulus_.size() - 4] |= 1;
            modulus_.back() = words == 69 ? 0 : modulus_.back();
        }
        loaded_ = 0;
        unread_.reset();
        return {Command::from(Arguments{.opcode = Opcode::set_modulus, .words = words}), modulus_};
    }

    /// Often with words of all zeros or all ones, through which carries run.
    static Bytes number(Random& random, std::size_t words) {
        Bytes bytes = random.bytes(4 * words);
        const bool extreme = random.one_in(2);
        for (auto word = bytes.begin(); extreme && word != bytes.end(); word += 4) {
            std::fill_n(word, 4, random.pick<std::uint8_t>({0, 0xff, 0xff}));
        }
        return bytes;
    }

    Bytes near_modulus(Random& random) const {
        Bytes bytes = modulus_;
        bytes.front() = static_cast<std::uint8_t>(bytes.front() - (random.one_in(6) ? 0 : 1));
        return bytes;
    }

    Bytes smaller_number(Random& random) const {
        const auto words = static_cast<std::uint32_t>(modulus_.size() / 4);
        if (random.one_in(3)) {
            return number(random, random.between(1, words - 1));
        }
        Bytes bytes = number(random, words);
        for (std::size_t i = bytes.size() - 4; i < bytes.size(); ++i) {
            bytes[i] &= static_cast<std::uint8_t>(modulus_[i] & (i % 4 == 0 ? 0xfe : 0xff));
        }
        return bytes;
    }

    std::array<std::uint32_t, 3> registers_;
    Bytes modulus_;
    std::size_t loaded_ = 0;
    std::optional<std::uint32_t> unread_;
};

}  // namespace

BlockType bignum_block() {
    return {.name = "bignum",
            .description = "RSA co-processor: modular sums and products of up to 2,200 bits",
            .layout = &regs::bignum::layout,
            .parameters = models::bignum_parameters(),
            .make_model = make<models::Bignum>,
            .make_checker = make_bignum_checker,
            .make_generator = make<BignumGenerator>};
}

}  // namespace pqvp::cosim
