#pragma once

#include <systemc>
#include <tlm>

namespace pqvp::models {

/// An ignorable extension, on each read that fetches an instruction.
struct InstructionFetch final : tlm::tlm_extension<InstructionFetch> {
    [[nodiscard]] tlm::tlm_extension_base* clone() const override { return new InstructionFetch; }
    void copy_from(const tlm::tlm_extension_base& /*other*/) override {}
};

}  // namespace pqvp::models
