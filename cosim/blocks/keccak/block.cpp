#include "cosim/blocks/keccak/checker.h"
#include "cosim/check/block_type.h"
#include "models/keccak/keccak.h"

namespace pqvp::cosim {
namespace {

using regs::keccak::Arguments;
using regs::keccak::Mode;
using regs::keccak::Opcode;

class KeccakGenerator final : public Generator {
public:
    Stimulus next(Random& random) override {
        Arguments arguments{.opcode = random.pick({Opcode::hash, Opcode::resume}),
                            .mode = static_cast<Mode>(random.between(0, 5)),
                            .input_length = random.one_in(3) ? 0 : length(random),
                            .output_length = random.one_in(3) ? 0 : length(random)};
        if (arguments.mode <= Mode::sha3_512) {
            arguments.output_length = random.pick({0U, 32U, 64U, random.between(0, 65)});
        }
        if (random.one_in(8)) {
            arguments.opcode = Opcode::save;
        } else if (random.one_in(8)) {
            const std::uint32_t used = random.pick({0U, 72U, 136U, 168U, random.between(1, 170)});
            arguments.opcode = Opcode::restore;
            arguments.input_length = random.one_in(2) ? used : 0;
            arguments.output_length = random.one_in(10) ? 1 : used - arguments.input_length;
        }
        Command command = Command::from(arguments);
        if (random.one_in(20)) {
            command.words[random.between(0, 3)] = random.pick({6U, Command::max_bytes + 1, ~0U});
        }
        return {command};
    }

private:
    /// Often at the edge of a block, for one of the three rates.
    static std::uint32_t length(Random& random) {
        return random.one_in(2) ? random.between(1, 200)
                                : random.pick({72U, 136U, 168U}) * random.between(1, 3) +
                                      random.between(0, 2) - 1;
    }
};

}  // namespace

BlockType keccak_block() {
    return {.name = "keccak",
            .description = "SHA-3, SHAKE and cSHAKE",
            .layout = &regs::keccak::layout,
            .make_model = make<models::Keccak>,
            .make_checker = make<KeccakChecker>,
            .make_generator = make<KeccakGenerator>,
            .starts_afresh = [](const Command& command) {
                const Opcode opcode = command.as<Arguments>().opcode;
                return opcode == Opcode::hash || opcode == Opcode::restore;
            }};
}

}  // namespace pqvp::cosim
