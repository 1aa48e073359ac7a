#pragma once

#include "models/accelerator/model.h"
#include "models/sves/cipher.h"

namespace pqvp::models {

inline std::vector<Parameter> sves_parameters() {
    return {{"index_hashes", 15, 1, 32,
             "hashes for the blinding polynomial; fewer refuse valid ciphertexts"},
            {"mask_hashes", 13, 1, 32, "hashes for the mask; fewer refuse valid ciphertexts"}};
}

/// NTRUEncrypt SVES. This class has the commands and their time, and SvesCipher the values.
class Sves final : public AcceleratorModel {
public:
    explicit Sves(const Parameters& parameters);

private:
    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    [[nodiscard]] regs::sves::Error check_instruction(const regs::sves::Arguments& arguments) const;
    [[nodiscard]] bool length_fits(const regs::sves::Arguments& arguments) const;

    Task<ErrorCode> run(regs::sves::Arguments arguments);
    Task<ErrorCode> encrypt(const SvesCipher& cipher, std::size_t length);
    Task<ErrorCode> decrypt(const SvesCipher& cipher);

    Task<Bytes> receive_polynomial(const SvesSet& set);
    Task<> send_polynomial(Bytes bytes);
    [[nodiscard]] Steps hashing_steps(const SvesSet& set) const;

    SvesHashes hashes_;
    std::optional<SvesCipher> cipher_;
    Bytes private_key_;
};

}  // namespace pqvp::models
