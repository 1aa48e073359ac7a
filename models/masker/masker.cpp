#include "models/masker/masker.h"

#include <bit>

#include "models/fields/gearbox.h"
#include "models/keccak/permutation.h"

namespace pqvp::models {
namespace {

using regs::masker::Error;
using regs::masker::Opcode;

constexpr std::uint32_t q = 3329;
constexpr unsigned coefficient_bits = 12;
constexpr unsigned secret_words = 4;
constexpr unsigned seed_words = 6;
constexpr unsigned longest_ciphertext = 1568;
constexpr unsigned shake256_rate = 17;
constexpr unsigned sha3_512_rate = 9;

/// Both shares of a polynomial pass a stream in groups of four coefficients.
constexpr unsigned share_groups = 2 * 256 / 4;
constexpr unsigned group_bits = 4 * coefficient_bits;
constexpr unsigned share_beats = share_groups * group_bits / 64;

constexpr Steps stirring_steps = 12;
constexpr Steps permutation_steps = 2 * keccak_rounds;

// Noise (7), the sum, the arc, its Boolean shares, 12 bits of comparison, and the verdict.
constexpr Steps converting_steps = 256 + 23;

// Read, choose the share, and pack.
constexpr Steps output_latency = 3;

std::uint32_t compress(std::uint32_t x, unsigned bits) {
    return ((x << bits) + q / 2) / q % (1U << bits);
}

std::vector<std::uint64_t> joined(std::vector<std::uint64_t> first,
                                  std::span<const std::uint64_t> second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

Masker::Masker(const Parameters& parameters)
    : AcceleratorModel{regs::masker::layout, parameters, parameters.get("masks")},
      has_masks_{parameters.get("masks") != 0} {}

Task<ErrorCode> Masker::execute(const Command& command) {
    const auto arguments = command.as<Arguments>();
    if (const Error error = check(arguments); error != Error::none) {
        co_return error;
    }
    if (arguments.opcode == Opcode::seed) {
        const Words seed = co_await receive_words(seed_words);
        work(stirring_steps);
        state_ = {.stage = Stage::seeded};
        state_.generator[0] = has_masks_ ? seed[4] : 0;
        state_.generator[1] = has_masks_ ? seed[5] : 0;
    } else if (arguments.opcode == Opcode::open) {
        co_await open(arguments.length / 8);
    } else if (arguments.opcode == Opcode::decode) {
        co_await decode();
    } else if (arguments.opcode == Opcode::finish) {
        co_await finish();
    } else if (arguments.opcode == Opcode::remainder) {
        work(output_latency);
        for (unsigned i = 0; i < secret_words; ++i) {
            co_await give(Beat::of(state_.key[i], 8, i == secret_words - 1));
        }
        state_.stage = Stage::empty;
    } else {
        for (unsigned i = 0; i < arguments.count; ++i) {
            const Polynomial noise = sample_noise(arguments.eta, arguments.nonce + i);
            auto rest = arguments.opcode == Opcode::noise
                            ? give_noise(noise, i + 1 == arguments.count)
                            : compare(arguments, noise);
            co_await rest;
        }
    }
    co_return Error::none;
}

Steps Masker::wipe() {
    state_ = {};
    return longest_ciphertext / 8 + secret_words;  // The deepest RAM.
}

Error Masker::check(const Arguments& arguments) const {
    const auto& [opcode, length, eta, nonce, count, bits, message] = arguments;
    const auto verdict = [this](bool legal, Stage needed, bool in_order = true) {
        return !legal                                ? Error::bad_argument
               : state_.stage != needed || !in_order ? Error::bad_state
                                                     : Error::none;
    };
    const bool samples = (eta == 2 || eta == 3) && nonce < 16 && count >= 1 && count <= 4;
    const std::size_t uncompared = state_.ciphertext.size() - state_.compared;
    switch (opcode) {
        case Opcode::seed: return Error::none;
        case Opcode::open:
            return verdict(length != 0 && length <= longest_ciphertext && length % 8 == 0,
                           Stage::seeded);
        case Opcode::decode: return verdict(true, Stage::opened);
        case Opcode::noise: return verdict(samples, Stage::decoded);
        case Opcode::compare:
            return verdict(samples && bits >= 1 && bits <= 11 && message <= 1, Stage::decoded,
                           4 * count * bits <= uncompared);
        case Opcode::finish: return verdict(true, Stage::decoded, uncompared == 0);
        case Opcode::remainder: return verdict(true, Stage::finished);
    }
    return Error::bad_opcode;
}

Task<> Masker::open(unsigned ciphertext_words) {
    Words z = co_await receive_words(secret_words);
    state_.ciphertext = co_await receive_words(ciphertext_words);
    state_.key_hash = co_await receive_words(secret_words);
    for (std::uint64_t& word : z) {
        const std::uint64_t share = co_await take();
        word ^= share;
    }
    state_.rejection_key = hash(shake256_rate, joined(z, state_.ciphertext), 0x1f, secret_words);
    state_.stage = Stage::opened;
}

Task<> Masker::decode() {
    const Polynomial w = co_await take_shares();
    work(converting_steps);
    state_.message.assign(secret_words, 0);
    for (unsigned i = 0; i < w.size(); ++i) {
        state_.message[i / 64] |= std::uint64_t{compress(w[i], 1)} << i % 64;
    }
    const Words derived =
        hash(sha3_512_rate, joined(state_.message, state_.key_hash), 0x06, 2 * secret_words);
    state_.key.assign(derived.begin(), derived.begin() + secret_words);
    state_.coins.assign(derived.begin() + secret_words, derived.end());
    state_.stage = Stage::decoded;
}

Task<> Masker::give_noise(Polynomial noise, bool last) {
    std::vector<std::uint32_t> shares(2 * noise.size());
    for (unsigned i = 0; i < noise.size(); ++i) {
        const auto mask = static_cast<std::uint32_t>((draw() >> 32) * q >> 32);
        shares[i] = (noise[i] + q - mask) % q;
        shares[noise.size() + i] = mask;
    }
    work(converting_steps);

    FieldWriter writer{coefficient_bits};
    Steps passed = 0;
    for (unsigned i = 0; i < shares.size(); ++i) {
        if (const auto beat = writer.write(shares[i], last && i + 1 == shares.size())) {
            const Steps step = i / 4 + output_latency;
            work(step - passed);
            co_await give(*beat);
            passed = step + 1;
        }
    }
}

Task<> Masker::compare(Arguments arguments, Polynomial noise) {
    const Polynomial sum = co_await take_shares();
    work(converting_steps);
    const std::size_t words = std::size_t{4} * arguments.bits;
    const auto fields =
        fields_of(std::span{state_.ciphertext}.subspan(state_.compared, words), arguments.bits);
    const auto message = fields_of(state_.message, 1);
    state_.compared += words;
    for (unsigned i = 0; i < sum.size(); ++i) {
        const std::uint32_t x = sum[i] + noise[i] + arguments.message * message[i] * (q + 1) / 2;
        state_.valid = state_.valid && compress(x % q, arguments.bits) == fields[i];
    }
}

Task<> Masker::finish() {
    work(output_latency);
    for (unsigned i = 0; i < secret_words; ++i) {
        const std::uint64_t chosen = (state_.valid ? state_.key : state_.rejection_key)[i];
        state_.key[i] = draw();
        work(3);  // Read both keys' words, and multiply their difference by the verdict.
        co_await give(Beat::of(chosen ^ state_.key[i], 8, i == secret_words - 1));
    }
    state_.stage = Stage::finished;
}

Task<Masker::Words> Masker::receive_words(std::size_t count) {
    Words words(count);
    co_await take_words(words);
    co_return words;
}

Task<Masker::Polynomial> Masker::take_shares() {
    Words words(share_beats);
    co_await take_words(words, group_bits);
    work(share_groups - 1 - 64 * (share_beats - 1) / group_bits);

    const auto shares = fields_of(words, coefficient_bits);
    Polynomial sum;
    for (unsigned i = 0; i < sum.size(); ++i) {
        sum[i] = (shares[i] + shares[sum.size() + i]) % q;
    }
    co_return sum;
}

Masker::Words Masker::hash(unsigned rate, Words message, std::uint64_t tail,
                           unsigned output_words) {
    message.push_back(tail);
    work(1 + message.size() + output_words);  // With a step to empty the sponge.
    message.resize(ceil_div(message.size(), rate) * rate);
    message.back() ^= std::uint64_t{1} << 63;

    KeccakLanes lanes{};
    Words output;
    for (std::size_t absorbed = 0; output.size() < output_words;) {
        for (unsigned i = 0; i < rate && absorbed < message.size(); ++i) {
            lanes[i] ^= message[absorbed++];
        }
        keccak_permute(lanes);
        work(permutation_steps);
        if (absorbed == message.size()) {
            output.insert(output.end(), lanes.begin(), lanes.begin() + rate);
        }
    }
    output.resize(output_words);
    return output;
}

Masker::Polynomial Masker::sample_noise(unsigned eta, unsigned nonce) {
    const auto fields = fields_of(hash(shake256_rate, state_.coins, 0x1f00 | nonce, 8 * eta), eta);
    Polynomial noise;
    for (std::size_t i = 0; i < noise.size(); ++i) {
        noise[i] = (q + std::popcount(fields[2 * i]) - std::popcount(fields[2 * i + 1])) % q;
    }
    return noise;
}

/// xorshift128+
std::uint64_t Masker::draw() {
    auto& [older, newer] = state_.generator;
    const std::uint64_t sum = older + newer;
    const std::uint64_t mixed = older ^ older << 23;
    older = newer;
    newer = mixed ^ mixed >> 18 ^ newer ^ newer >> 5;
    return sum;
}

}  // namespace pqvp::models
