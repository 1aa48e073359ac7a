#include "cosim/blocks/keccak/checker.h"

#include <algorithm>
#include <limits>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/packing.h"

namespace pqvp::cosim {
namespace {

using regs::keccak::Arguments;
using regs::keccak::Error;
using regs::keccak::Mode;
using regs::keccak::Opcode;

std::size_t longest_output(Mode mode) {
    return mode == Mode::sha3_256   ? 32
           : mode == Mode::sha3_512 ? 64
                                    : std::numeric_limits<std::size_t>::max();
}

Bytes hash(Mode mode, ByteView message, std::size_t length) {
    switch (mode) {
        case Mode::sha3_256: return golden::sha3_256(message);
        case Mode::sha3_512: return golden::sha3_512(message);
        case Mode::shake128: return golden::shake128(message, length);
        case Mode::shake256: return golden::shake256(message, length);
        default: return golden::cshake_sponge(mode == Mode::cshake128 ? 128 : 256, message, length);
    }
}

}  // namespace

Expected KeccakChecker::expect(const Command& command, InputStream& input) {
    const auto [opcode, new_mode, input_length, output_length] = command.as<Arguments>();
    if (opcode > Opcode::resume) {
        return {Error::bad_opcode};
    }
    const bool fresh = opcode == Opcode::hash;
    if (!fresh && (!shadow_ || (shadow_->squeezed > 0 && input_length > 0))) {
        return {Error::bad_state};
    }
    const Mode mode = fresh ? new_mode : shadow_->mode;
    if (mode > Mode::cshake256 || std::max(input_length, output_length) > Command::max_bytes ||
        (fresh ? 0 : shadow_->squeezed) + output_length > longest_output(mode)) {
        return {Error::bad_argument};
    }

    if (fresh) {
        shadow_ = Shadow{.mode = mode};
    }
    std::ranges::copy(input.read(input_length), std::back_inserter(shadow_->message));
    return {.output = squeeze(output_length)};
}

Bytes KeccakChecker::squeeze(std::size_t length) {
    auto& [mode, message, squeezed, output] = *shadow_;
    if (squeezed + length > output.size()) {
        output = hash(mode, message, 2 * squeezed + length);
    }
    squeezed += length;
    return golden::slice(output, squeezed - length, length);
}

Command KeccakChecker::cut_short(Command command, std::size_t output_size) const {
    auto arguments = command.as<Arguments>();
    arguments.output_length = static_cast<std::uint32_t>(output_size);
    return Command::from(arguments);
}

}  // namespace pqvp::cosim
