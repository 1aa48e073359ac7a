#pragma once

#include <optional>

#include "models/common/agenda.h"
#include "models/cpu/observers.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {

/// Serves the host-target interface of Spike and the RISC-V ISA tests: exit and the console.
///
/// A request is the 64-bit word `tohost`, which the hart stores in halves, in either order. It is
/// served once both are there. A lower half alone is served when the firmware polls or stores it
/// again; one that asks to exit, also after a while or at the end of the run.
class Htif {
public:
    /// The image must have the symbol `tohost`.
    Htif(Soc& soc, const ElfImage& image);

    /// Set if the firmware has asked to exit with the lower half of a request alone.
    [[nodiscard]] std::optional<Verdict> unserved_exit() const;

private:
    void on_store(const models::MemoryAccess& access);
    void on_poll();
    void serve();
    void call_system(std::uint32_t address);
    void refuse(const std::string& what);
    [[nodiscard]] std::optional<std::uint64_t> load(std::uint32_t address);
    void store(std::uint32_t address, std::uint64_t value);

    Soc& soc_;
    models::AddressRange tohost_;
    std::optional<std::uint32_t> fromhost_;
    models::Alarm patience_;

    std::uint64_t request_ = 0;
    std::uint64_t stored_bits_ = 0;  ///< Those of `request_` that have arrived.

    // Watches come before an access, so memory gets the answers when the firmware next polls.
    bool must_clear_ = false;
    std::optional<std::uint64_t> response_;
    bool wants_input_ = false;
};

}  // namespace pqvp::platform
