#include "models/keccak/keccak.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace pqvp::models {
namespace {

namespace keccak_field = regs::keccak::field;
using regs::keccak::Arguments;
using regs::keccak::Error;
using regs::keccak::Mode;
using regs::keccak::Opcode;

struct Function {
    unsigned rate;
    std::uint8_t suffix;       ///< The domain bits, and the first bit of the padding.
    unsigned digest_size = 0;  ///< 0 if the output has no end.
};

// In the order of Mode.
constexpr auto functions = std::to_array<Function>(
    {{136, 0x06, 32}, {72, 0x06, 64}, {168, 0x1f}, {136, 0x1f}, {168, 0x04}, {136, 0x04}});

const Function& function_of(Mode mode) {
    return functions[static_cast<std::size_t>(mode)];
}

bool can_expand(const Arguments& arguments) {
    const auto& [opcode, mode, seed_size, size, nonce, grid, walk, position, index] = arguments;
    return (mode == Mode::shake128 || mode == Mode::shake256) &&
           (seed_size == 32 || seed_size == 64) && size != 0 && size % 8 == 0 &&
           size <= Command::max_bytes && keccak_field::grid_rows.get(grid) != 0 &&
           keccak_field::grid_columns.get(grid) != 0 &&
           nonce >> keccak_field::nonce_wide.shift <= 1 &&
           grid >> keccak_field::grid_transposed.shift <= 1;
}

}  // namespace

Task<ErrorCode> Keccak::execute_plain(const Command& command) {
    const auto arguments = command.as<Arguments>();
    if (const Error error = check(arguments); error != Error::none) {
        co_return error;
    }
    forget_context();
    if (arguments.opcode == Opcode::save) {
        co_await save();
        co_return Error::none;
    }
    if (arguments.opcode == Opcode::restore) {
        co_await restore(arguments);
        co_return Error::none;
    }
    if (arguments.opcode == Opcode::expand) {
        co_await expand(arguments);
        co_return Error::none;
    }
    if (arguments.opcode == Opcode::hash) {
        sponge_ = Sponge{.mode = arguments.mode};
    }
    co_await absorb(arguments.input_length);
    if (arguments.output_length != 0 && !sponge_->squeezing) {
        pad();
    }
    co_await squeeze(arguments.output_length, true);
    co_return Error::none;
}

Keccak::Node Keccak::hash(ByteView message) {
    static_assert(std::endian::native == std::endian::little);
    const Function& function = function_of(Mode::shake256);
    KeccakLanes lanes{};
    std::memcpy(lanes.data(), message.data(), message.size());
    lanes[message.size() / 8] |= std::uint64_t{function.suffix} << (message.size() % 8 * 8);
    lanes[function.rate / 8 - 1] |= std::uint64_t{1} << 63;
    keccak_permute(lanes);
    work(1 + keccak_rounds);  // One step loads the whole block.
    Node digest;
    std::memcpy(digest.data(), lanes.data(), digest.size());
    return digest;
}

Steps Keccak::wipe() {
    forget_context();
    sponge_.reset();
    return 1;
}

Error Keccak::check(const Arguments& arguments) const {
    const bool resumes = arguments.opcode == Opcode::resume;
    if (arguments.opcode > Opcode::expand) {
        return Error::bad_opcode;
    }
    if (arguments.opcode == Opcode::expand) {
        return can_expand(arguments) ? Error::none : Error::bad_argument;
    }
    if (arguments.opcode == Opcode::save) {
        return sponge_ ? Error::none : Error::bad_state;
    }
    if (resumes && (!sponge_ || (sponge_->squeezing && arguments.input_length != 0))) {
        return Error::bad_state;
    }
    const Mode mode = resumes ? sponge_->mode : arguments.mode;
    if (mode > Mode::cshake256 || arguments.input_length > Command::max_bytes ||
        arguments.output_length > Command::max_bytes) {
        return Error::bad_argument;
    }
    if (arguments.opcode == Opcode::restore &&
        ((arguments.input_length != 0 && arguments.output_length != 0) ||
         arguments.input_length + arguments.output_length > function_of(mode).rate)) {
        return Error::bad_argument;
    }
    const unsigned squeezed = resumes && sponge_->squeezing ? sponge_->position : 0;
    const unsigned limit = function_of(mode).digest_size;
    return limit != 0 && squeezed + arguments.output_length > limit ? Error::bad_argument
                                                                    : Error::none;
}

std::span<std::uint64_t> Keccak::whole_lanes(unsigned done, unsigned length) {
    const unsigned position = sponge_->position;
    const unsigned bytes = std::min(function_of(sponge_->mode).rate - position, length - done - 1);
    return std::span{sponge_->lanes}.subspan(position / 8,
                                             (position | done) % 8 == 0 ? bytes / 8 : 0);
}

Task<> Keccak::absorb(unsigned length) {
    unsigned& position = sponge_->position;
    std::uint64_t beat = 0;
    for (unsigned done = 0; done < length;) {
        permute_if_full();
        if (const std::span lanes = whole_lanes(done, length); !lanes.empty()) {
            KeccakLanes words;
            co_await take_words(std::span{words}.first(lanes.size()));
            std::ranges::transform(lanes, words, lanes.begin(), std::bit_xor{});
            position += 8 * static_cast<unsigned>(lanes.size());
            done += 8 * static_cast<unsigned>(lanes.size());
            continue;
        }
        if (done % 8 == 0) {
            beat = co_await take();
        } else {
            work(1);
        }
        const unsigned piece = std::min({8 - done % 8, 8 - position % 8, length - done});
        const std::uint64_t data = (beat >> (done % 8 * 8)) & low_bits(8 * piece);
        sponge_->lanes[position / 8] ^= data << (position % 8 * 8);
        position += piece;
        done += piece;
    }
}

void Keccak::pad() {
    permute_if_full();
    work(1);
    auto& [mode, lanes, position, squeezing] = *sponge_;
    const Function& function = function_of(mode);
    lanes[position / 8] ^= std::uint64_t{function.suffix} << (position % 8 * 8);
    lanes[function.rate / 8 - 1] ^= std::uint64_t{1} << 63;
    position = function.rate;
    squeezing = true;
}

Task<Steps> Keccak::squeeze(unsigned length, bool ends_command) {
    unsigned& position = sponge_->position;
    std::uint64_t beat = 0;
    Steps in_block = 0;
    const unsigned rate = function_of(sponge_->mode).rate;
    for (unsigned done = 0; done < length; ++in_block) {
        if (position == rate) {
            permute(std::exchange(in_block, 0));
        }
        if (const std::span lanes = whole_lanes(done, length); !lanes.empty()) {
            co_await give_words(lanes);
            const auto count = static_cast<unsigned>(lanes.size());
            position += 8 * count;
            done += 8 * count;
            in_block += count - 1;
            continue;
        }
        const unsigned piece = std::min({8 - done % 8, 8 - position % 8, length - done});
        const std::uint64_t data = sponge_->lanes[position / 8] >> (position % 8 * 8);
        beat |= (data & low_bits(8 * piece)) << (done % 8 * 8);
        position += piece;
        done += piece;
        if (done % 8 == 0 || done == length) {
            co_await give(Beat::of(std::exchange(beat, 0), (done - 1) % 8 + 1,
                                   ends_command && done == length));
        } else {
            work(1);
        }
    }
    co_return in_block;
}

void Keccak::permute_if_full() {
    if (sponge_->position == function_of(sponge_->mode).rate) {
        permute(0);
    }
}

void Keccak::permute(Steps overlapped) {
    keccak_permute(sponge_->lanes);
    sponge_->position = 0;
    work(keccak_rounds - std::min<Steps>(overlapped, keccak_rounds));
}

Task<> Keccak::expand(Arguments arguments) {
    const unsigned seed_lanes = arguments.input_length / 8;
    KeccakLanes block{};
    co_await take_words(std::span{block}.first(seed_lanes));
    const unsigned suffix = function_of(arguments.mode).suffix;
    block[function_of(arguments.mode).rate / 8 - 1] = std::uint64_t{1} << 63;

    const unsigned nonce_bits = keccak_field::nonce_wide.get(arguments.nonce) != 0 ? 16 : 8;
    const bool transposed = keccak_field::grid_transposed.get(arguments.grid) != 0;
    const unsigned columns = keccak_field::grid_columns.get(arguments.grid);
    const unsigned count = columns * keccak_field::grid_rows.get(arguments.grid);
    work(1);  // Loading the first block. Each other is loaded as the last of an output begins.
    Steps overlapped = 0;
    for (unsigned i = 0; i < count; ++i) {
        const unsigned row = i / columns;
        const unsigned column = i % columns;
        const unsigned nonce = keccak_field::nonce_first.get(arguments.nonce) +
                               (transposed ? row + 256 * column : column + 256 * row);
        block[seed_lanes] = (nonce & low_bits(nonce_bits)) | suffix << nonce_bits;
        sponge_ = Sponge{.mode = arguments.mode, .lanes = block, .squeezing = true};
        permute(overlapped);
        overlapped = co_await squeeze(arguments.output_length, i + 1 == count) - 1;
    }
    sponge_.reset();
}

Task<> Keccak::save() {
    for (const std::uint64_t& lane : sponge_->lanes) {
        co_await give(Beat::of(lane, 8, &lane == &sponge_->lanes.back()));
    }
}

Task<> Keccak::restore(Arguments arguments) {
    sponge_ = Sponge{.mode = arguments.mode,
                     .position = arguments.input_length + arguments.output_length,
                     .squeezing = arguments.output_length != 0};
    co_await take_words(sponge_->lanes);
}

}  // namespace pqvp::models
