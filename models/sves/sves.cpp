#include "models/sves/sves.h"

#include <algorithm>

#include "models/sha2/compression.h"

namespace pqvp::models {
namespace {

using regs::sves::Arguments;
using regs::sves::Error;
using regs::sves::Opcode;

// Polynomials move five coefficients in each step.
constexpr std::size_t lanes = 5;
constexpr std::size_t group_bits = 11 * lanes;

// A segment's header, the verdict on all checks, and the status word each take one step.
constexpr Steps header_step = 1;
constexpr Steps verdict_step = 1;
constexpr Steps status_step = 1;

using Sha256 = Sha2State<std::uint32_t>;
constexpr Steps block_steps = Sha256::rounds / 2 + 1;
constexpr std::size_t digest_bits = 256;
constexpr std::size_t candidate_bits = 13;

/// Until the first digest of a stream is there: the seed's blocks, and the first counter.
Steps seeding_steps(std::size_t longest_seed) {
    return block_steps * (Sha256::padded_blocks(longest_seed) + 1);
}

/// Each candidate for an index has two steps, picked or not. A run of them ends one step later.
Steps multiplying_steps(std::size_t candidates, std::size_t runs) {
    return 2 * candidates + runs;
}

const SvesSet& named_set(const Arguments& arguments) {
    return sves_sets[static_cast<std::size_t>(arguments.parameter_set)];
}

}  // namespace

Sves::Sves(const Parameters& parameters)
    : AcceleratorModel{regs::sves::layout, parameters,
                       parameters.get("mask_hashes") << 8 | parameters.get("index_hashes")},
      hashes_{parameters.get("index_hashes"), parameters.get("mask_hashes")} {}

Task<ErrorCode> Sves::execute(const Command& command) {
    const auto arguments = command.as<Arguments>();
    if (arguments.opcode > Opcode::decrypt) {
        co_return Error::bad_opcode;
    }
    ErrorCode error = check_instruction(arguments);
    if (error == Error::none) {
        work(header_step);
        error = Error::bad_argument;
        if (length_fits(arguments)) {
            error = co_await run(arguments);
        }
    }
    work(status_step);
    co_return error;
}

Steps Sves::wipe() {
    cipher_.reset();
    private_key_.clear();
    return 1;
}

Error Sves::check_instruction(const Arguments& arguments) const {
    switch (arguments.opcode) {
        case Opcode::load_public_key:
            return static_cast<std::size_t>(arguments.parameter_set) < sves_sets.size()
                       ? Error::none
                       : Error::bad_argument;
        case Opcode::load_private_key:
        case Opcode::encrypt: return cipher_ ? Error::none : Error::bad_state;
        default: return private_key_.empty() ? Error::bad_state : Error::none;
    }
}

bool Sves::length_fits(const Arguments& arguments) const {
    switch (arguments.opcode) {
        case Opcode::load_public_key: return arguments.length == named_set(arguments).packed_size();
        case Opcode::load_private_key: return arguments.length == 4 * cipher_->set().d;
        case Opcode::encrypt: return arguments.length <= cipher_->set().max_message;
        default: return arguments.length == cipher_->set().packed_size();
    }
}

Task<ErrorCode> Sves::run(Arguments arguments) {
    ErrorCode error;
    if (arguments.opcode == Opcode::load_public_key) {
        const Bytes key = co_await receive_polynomial(named_set(arguments));
        cipher_.emplace(named_set(arguments), hashes_, key);
        private_key_.clear();
    } else if (arguments.opcode == Opcode::load_private_key) {
        private_key_ = co_await receive(arguments.length);
    } else if (arguments.opcode == Opcode::encrypt) {
        error = co_await encrypt(*cipher_, arguments.length);
    } else {
        error = co_await decrypt(*cipher_);
    }
    co_return error;
}

Task<ErrorCode> Sves::encrypt(const SvesCipher& cipher, std::size_t length) {
    const Bytes b = co_await receive(cipher.set().random_size);
    const Bytes message = co_await receive(length);
    work(hashing_steps(cipher.set()) + verdict_step);
    SvesCipher::Result result = cipher.encrypt(b, message);
    if (result.error == Error::none) {
        work(header_step);
        co_await send_polynomial(std::move(result.output));
    }
    co_return result.error;
}

Task<ErrorCode> Sves::decrypt(const SvesCipher& cipher) {
    const SvesSet& set = cipher.set();
    const Bytes ciphertext = co_await receive_polynomial(set);
    work(multiplying_steps(2 * set.d, 1));  // F e.
    work(ceil_div(set.n, lanes));           // m' and R.
    work(hashing_steps(set) + verdict_step);
    SvesCipher::Result result = cipher.decrypt(private_key_, ciphertext);
    if (result.error == Error::none) {
        work(header_step);
        co_await send(std::move(result.output));
    }
    co_return result.error;
}

/// A digest is used up while the next is computed. For r h the multiplier sets the pace, and for
/// the mask the hash.
Steps Sves::hashing_steps(const SvesSet& set) const {
    const std::size_t candidates = hashes_.for_indices * digest_bits / candidate_bits;
    return seeding_steps(set.longest_sdata()) + multiplying_steps(candidates, hashes_.for_indices) +
           seeding_steps(ceil_div(set.n, 4)) + block_steps * hashes_.for_mask;
}

/// A step takes a beat if its group needs bits that have not come yet.
Task<Bytes> Sves::receive_polynomial(const SvesSet& set) {
    Bytes bytes(ceil_div(set.packed_size(), Beat::max_size) * Beat::max_size);
    std::size_t taken = 0;
    for (std::size_t groups = 1; groups <= ceil_div(set.n, lanes); ++groups) {
        if (8 * taken < groups * group_bits && taken < bytes.size()) {
            const std::uint64_t beat = co_await take();
            store_little_endian(std::span{bytes}.subspan(taken, Beat::max_size), beat);
            taken += Beat::max_size;
        } else {
            work(1);
        }
    }
    bytes.resize(set.packed_size());
    co_return bytes;
}

/// A step gives a beat if the groups of earlier steps have filled it. Empty groups fill the last.
Task<> Sves::send_polynomial(Bytes bytes) {
    for (std::size_t groups = 0, given = 0; given < bytes.size(); ++groups) {
        if (groups * group_bits >= 8 * (given + Beat::max_size)) {
            const auto size =
                static_cast<unsigned>(std::min<std::size_t>(bytes.size() - given, Beat::max_size));
            const std::uint64_t data = load_little_endian(ByteView{bytes}.subspan(given, size));
            given += size;
            co_await give(Beat::of(data, size, given == bytes.size()));
        } else {
            work(1);
        }
    }
}

}  // namespace pqvp::models
