#pragma once

#include "models/accelerator/model.h"
#include "models/aes/cipher.h"
#include "models/regs/aes_regs.h"

namespace pqvp::models {

/// AES-128 and AES-256 in counter mode.
class Aes final : public AcceleratorModel {
public:
    explicit Aes(const Parameters& parameters) : AcceleratorModel{regs::aes::layout, parameters} {}

private:
    Task<ErrorCode> execute(const Command& command) override;
    Steps wipe() override;

    Task<> run_counter(std::size_t length, bool takes_text);

    std::optional<AesCipher> cipher_;
};

}  // namespace pqvp::models
