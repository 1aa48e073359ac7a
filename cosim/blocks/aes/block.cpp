#include <algorithm>

#include "cosim/check/block_type.h"
#include "cosim/golden/common/aes.h"
#include "models/aes/aes.h"

namespace pqvp::cosim {
namespace {

using regs::aes::Arguments;
using regs::aes::Error;
using regs::aes::Opcode;

constexpr std::uint32_t counter_size = 16;

class AesChecker final : public Checker {
public:
    Expected expect(const Command& command, InputStream& input) override {
        const auto [opcode, length] = command.as<Arguments>();
        switch (opcode) {
            case Opcode::load_key: return load_key(length, input);
            case Opcode::keystream: return count(length, 0, input);
            case Opcode::crypt: return count(length, length, input);
            default: return {Error::bad_opcode};
        }
    }

    [[nodiscard]] Command cut_short(Command command, std::size_t output_size) const override {
        auto arguments = command.as<Arguments>();
        arguments.length = static_cast<std::uint32_t>(output_size);
        return Command::from(arguments);
    }

private:
    Expected load_key(std::size_t length, InputStream& input) {
        if (length != 16 && length != 32) {
            return {Error::bad_argument};
        }
        key_ = concat(input.read(length));
        return {};
    }

    Expected count(std::size_t length, std::size_t text_length, InputStream& input) const {
        if (key_.empty()) {
            return {Error::bad_state};
        }
        if (length < 1 || length > Command::max_bytes) {
            return {Error::bad_argument};
        }
        Bytes output = golden::aes_ctr(key_, input.read(counter_size), length);
        std::ranges::transform(input.read(text_length), output, output.begin(),
                               std::bit_xor<std::uint8_t>{});
        return {.output = output};
    }

    Bytes key_;
};

class AesGenerator final : public Generator {
public:
    Stimulus next(Random& random) override {
        Arguments arguments{.opcode = static_cast<Opcode>(random.between(0, 2)),
                            .length = random.between(0, 100)};
        if (arguments.opcode == Opcode::load_key) {
            arguments.length = random.pick({16U, 32U});
        }
        Command command = Command::from(arguments);
        if (random.one_in(20)) {
            command.words[random.between(0, 1)] = random.pick({24U, Command::max_bytes + 1, ~0U});
        }
        // A counter that ends in ones carries far.
        Bytes counter = random.bytes(random.between(0, counter_size));
        counter.resize(counter_size, 0xff);
        return {command, counter};
    }
};

}  // namespace

BlockType aes_block() {
    return {.name = "aes",
            .description = "AES-128 and AES-256 in counter mode",
            .layout = &regs::aes::layout,
            .make_model = make<models::Aes>,
            .make_checker = make<AesChecker>,
            .make_generator = make<AesGenerator>};
}

}  // namespace pqvp::cosim
