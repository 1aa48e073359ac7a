#pragma once

#include <systemc>
#include <tlm>

namespace pqvp::models {

/// What AXI4-Stream can say and a generic payload cannot. Either end may do without it.
struct StreamExtension final : tlm::tlm_extension<StreamExtension> {
    /// TLAST on the final beat: set by the initiator of a write, and by the target of a read.
    bool last = true;

    /// The bytes that a read has got. With this extension, it ends at a short beat or at TLAST.
    unsigned size = 0;

    /// With TLM_IGNORE_COMMAND: the bursts that still wait on this socket are to end, as errors.
    bool withdraws = false;

    [[nodiscard]] tlm::tlm_extension_base* clone() const override {
        return new StreamExtension{*this};
    }
    void copy_from(const tlm::tlm_extension_base& other) override {
        *this = dynamic_cast<const StreamExtension&>(other);
    }
};

}  // namespace pqvp::models
