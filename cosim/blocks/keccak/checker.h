#pragma once

#include <optional>

#include "cosim/check/checker.h"
#include "models/regs/keccak_regs.h"

namespace pqvp::cosim {

/// Keeps the whole message, and hashes it anew for each part of the output.
class KeccakChecker final : public Checker {
public:
    Expected expect(const Command& command, InputStream& input) override;
    [[nodiscard]] Command cut_short(Command command, std::size_t output_size) const override;

private:
    struct Shadow {
        regs::keccak::Mode mode{};
        Bytes message;
        std::size_t squeezed = 0;
        Bytes output;  ///< Computed ahead, so that many small parts take linear time.
    };

    Bytes squeeze(std::size_t length);

    std::optional<Shadow> shadow_;
};

}  // namespace pqvp::cosim
