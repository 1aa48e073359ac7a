#pragma once

#include "cosim/check/stimulus.h"
#include "cosim/golden/sves/sves.h"
#include "models/regs/sves_regs.h"

namespace pqvp::cosim {

/// A longest message that, under the public key h = 0, leaves m' with about d zeros. So b decides
/// whether the weight check passes. No search finds such a case under a real key.
Bytes lopsided_sves_message(const golden::sves::Set& set);

/// Ways to spoil a ciphertext. Each is aimed at one check, and passes the others where it can.
enum class SvesFlaw {
    flipped_bit,
    unused_bit,
    padding,
    last_trit,
    invalid_pair,
    wrong_blinding,
    noise
};

Bytes flawed_sves_ciphertext(const golden::sves::Set& set, ByteView pk, SvesFlaw flaw,
                             Random& random);

/// Loads real keys, and mostly decrypts ciphertexts that are valid or nearly so.
class SvesGenerator final : public Generator {
public:
    Stimulus next(Random& random) override;

private:
    Stimulus new_public_key(Random& random);
    Stimulus encryption(Random& random) const;
    Stimulus decryption(Random& random) const;
    [[nodiscard]] Stimulus command(regs::sves::Opcode opcode, std::size_t length,
                                   Bytes input) const;
    [[nodiscard]] const golden::sves::Set& set() const { return golden::sves::sets[set_index_]; }

    std::uint32_t set_index_ = 0;
    golden::sves::Keys keys_;
    bool key_is_zero_ = false;
    bool private_key_loaded_ = false;
};

}  // namespace pqvp::cosim
