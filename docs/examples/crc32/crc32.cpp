// The block's model, its golden checker, and its random commands.
#include <bitset>

#include "cosim/check/block_type.h"
#include "crc32_layout.h"
#include "models/accelerator/model.h"

namespace pqvp::cosim {
namespace {

using namespace regs::crc32;

constexpr std::uint32_t longest = 0xffff;

/// Its cycles are those of its beats, which the base class counts.
class Crc32Model final : public models::AcceleratorModel {
public:
    explicit Crc32Model(const Parameters& parameters) : AcceleratorModel{layout, parameters} {}

private:
    models::Task<ErrorCode> execute(const Command& command) override {
        const auto [opcode, length] = command.as<Arguments>();
        if (opcode != Opcode::checksum) {
            co_return Error::bad_opcode;
        }
        if (length > longest) {
            co_return Error::bad_argument;
        }
        std::uint32_t crc = ~0U;
        for (const std::uint8_t byte : co_await receive(length)) {
            crc ^= byte;
            for (int bit = 0; bit < 8; ++bit) {
                crc = (crc >> 1) ^ (crc % 2 * 0xedb8'8320);
            }
        }
        co_await give(models::Beat::of(~crc, 4, true));
        co_return Error::none;
    }

    models::Steps wipe() override { return 1; }
};

/// Long division of polynomials, as the standard has it.
class Crc32Checker final : public Checker {
public:
    Expected expect(const Command& command, InputStream& input) override {
        const auto [opcode, length] = command.as<Arguments>();
        if (opcode != Opcode::checksum || length > longest) {
            return {opcode != Opcode::checksum ? Error::bad_opcode : Error::bad_argument, {}};
        }
        const ByteView message = input.read(length);
        const std::bitset<33> generator{0x1'04c1'1db7};
        std::bitset<33> remainder;
        for (std::size_t i = 0; i < 8 * length + 32; ++i) {
            const bool bit = i < 8 * length && (message[i / 8] >> i % 8) % 2 != 0;
            remainder <<= 1;
            remainder[0] = i < 32 ? !bit : bit;
            remainder ^= remainder[32] ? generator : 0;
        }
        Bytes output(4);
        for (std::size_t i = 0; i < 32; ++i) {
            output[i / 8] |= remainder[31 - i] ? 0 : 1 << i % 8;
        }
        return {Error::none, output};
    }
};

class Crc32Generator final : public Generator {
public:
    Stimulus next(Random& random) override {
        const Arguments arguments{
            .opcode = random.one_in(20) ? Opcode{1} : Opcode::checksum,
            .length = random.one_in(20) ? longest + 1 : random.between(0, 100)};
        return {Command::from(arguments), {}};
    }
};

}  // namespace

BlockType crc32_block() {
    return {.description = "CRC-32",
            .make_model = make<Crc32Model>,
            .make_checker = make<Crc32Checker>,
            .make_generator = make<Crc32Generator>};
}

}  // namespace pqvp::cosim
