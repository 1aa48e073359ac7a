#include "cosim/blocks/sves/generator.h"

#include <algorithm>

namespace pqvp::cosim {
namespace {

namespace sves = golden::sves;
using models::Command;
using regs::sves::Arguments;
using regs::sves::Opcode;

Bytes random_message(const sves::Set& set, Random& random) {
    const auto longest = static_cast<std::uint32_t>(set.max_message);
    return random.bytes(random.one_in(4) ? random.pick({0U, longest}) : random.between(0, longest));
}

}  // namespace

Bytes lopsided_sves_message(const sves::Set& set) {
    // With h = 0, R is 0 and the mask is known. A third of the trits outside m will be zeros.
    const golden::Coefficients mask = sves::mask(set, golden::Coefficients(set.n), ~0U).value();
    const std::size_t outside = set.n - set.max_message * 16 / 3;
    const std::size_t first_zero = set.n / 2 + 1;
    const std::size_t last_zero = first_zero + 2 * (set.d - outside / 3);

    golden::Coefficients pairs;
    for (std::size_t i = 0; i + 1 < mask.size(); i += 2) {
        const bool cancels = i >= first_zero && i < last_zero;
        const long first = cancels ? golden::mod(-mask[i], 3) : long{mask[i] == 0};
        pairs.push_back(3 * first + long{mask[i + 1] == 0});
    }
    return golden::slice(golden::pack(pairs, 3, golden::BitOrder::msb_first), set.l + 1,
                         set.max_message);
}

Bytes flawed_sves_ciphertext(const sves::Set& set, ByteView pk, SvesFlaw flaw, Random& random) {
    // Short enough to leave a pair of trits that is all padding, before the last one.
    Bytes message = random_message(set, random);
    message.resize(std::min(message.size(), set.max_message - 1));
    Bytes b = random.bytes(set.l);
    golden::Coefficients trits = sves::message_trits(set, message, b);
    const auto first_free_pair =
        static_cast<std::uint32_t>((set.l + 1 + message.size()) * 8 / 3 + 1);
    const std::size_t free_pair =
        random.between(first_free_pair, static_cast<std::uint32_t>(set.n / 2 - 1));

    switch (flaw) {
        case SvesFlaw::padding: trits[2 * free_pair + 1] = 1; break;
        case SvesFlaw::last_trit: trits.back() = 1; break;
        // Its value, 8, has the low bits of valid padding.
        case SvesFlaw::invalid_pair: trits[2 * free_pair] = trits[2 * free_pair + 1] = 2; break;
        case SvesFlaw::wrong_blinding: b[0] ^= 1; break;
        default: break;
    }
    Bytes ct = sves::encrypt_trits(set, pk, message, b, trits).ct;
    ct.resize(set.packed_size());

    const auto used_bits = static_cast<std::uint32_t>(11 * set.n);
    if (flaw == SvesFlaw::flipped_bit || flaw == SvesFlaw::unused_bit) {
        const std::uint32_t bit = flaw == SvesFlaw::flipped_bit
                                      ? random.between(0, used_bits - 1)
                                      : random.between(used_bits, used_bits | 7);
        ct[bit / 8] ^= static_cast<std::uint8_t>(0x80 >> bit % 8);
    }
    return flaw == SvesFlaw::noise ? random.bytes(ct.size()) : ct;
}

Stimulus SvesGenerator::next(Random& random) {
    if (random.one_in(8)) {
        // None of these is legal with a key of ours, so the block keeps its keys.
        const std::uint32_t length = random.pick({248U, 1494U, 2063U, 0x1'0000U + 2062, ~0U});
        return {Command{
            {random.pick({0U, 1U, 2U, 3U, 4U, ~0U}), random.pick({0U, 1U, 2U, 16U}), length}}};
    }
    if (keys_.pk.empty() || random.one_in(12)) {
        return new_public_key(random);
    }
    if (!private_key_loaded_ && !random.one_in(3)) {
        private_key_loaded_ = true;
        Bytes sk = keys_.sk;
        if (random.one_in(10)) {
            // An index that is out of range, or the same as the first.
            sk[sk.size() - 2] = random.one_in(2) ? sk[0] : 0x20;
            sk.back() = sk[1];
        }
        return command(Opcode::load_private_key, sk.size(), sk);
    }
    return random.one_in(3) ? encryption(random) : decryption(random);
}

Stimulus SvesGenerator::new_public_key(Random& random) {
    set_index_ = random.between(0, 1);
    golden::FixedRandom seeds{random.bytes(8 * set().l)};
    keys_ = sves::keygen(set(), seeds);
    key_is_zero_ = random.one_in(5);
    if (key_is_zero_) {
        std::ranges::fill(keys_.pk, 0);
    }
    private_key_loaded_ = false;
    return command(Opcode::load_public_key, keys_.pk.size(), keys_.pk);
}

Stimulus SvesGenerator::encryption(Random& random) const {
    const Bytes message =
        key_is_zero_ ? lopsided_sves_message(set()) : random_message(set(), random);
    return command(Opcode::encrypt, message.size(), concat(random.bytes(set().l), message));
}

Stimulus SvesGenerator::decryption(Random& random) const {
    Bytes ct;
    if (random.one_in(2)) {
        const auto flaw =
            static_cast<SvesFlaw>(random.between(0, static_cast<std::uint32_t>(SvesFlaw::noise)));
        ct = flawed_sves_ciphertext(set(), keys_.pk, flaw, random);
    } else {
        const Bytes message =
            key_is_zero_ ? lopsided_sves_message(set()) : random_message(set(), random);
        ct = sves::encrypt(set(), keys_.pk, message, random.bytes(set().l)).ct;
    }
    return command(Opcode::decrypt, ct.size(), ct);
}

Stimulus SvesGenerator::command(Opcode opcode, std::size_t length, Bytes input) const {
    const Arguments arguments{opcode, static_cast<regs::sves::ParameterSet>(set_index_),
                              static_cast<std::uint32_t>(length)};
    return {Command::from(arguments), std::move(input)};
}

}  // namespace pqvp::cosim
