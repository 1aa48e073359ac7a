#pragma once

#include <memory>
#include <vector>

#include "models/common/address_range.h"
#include "models/cpu/core.h"

namespace pqvp::models {
struct Machine;
}

namespace pqvp::cosim {

struct RtlDescription;
class RtlRun;

/// The core of a table `[cpu.rtl]`, in the place of an engine.
class UserCore : public models::Core {
public:
    /// If so, it runs in lockstep with the machine's hart. If not, the hart has only its cycle.
    [[nodiscard]] virtual bool has_rvfi() const = 0;
};

/// `byte_devices` have a register in each byte. The description must outlive the core.
/// Throws InputError, with the board's line.
std::unique_ptr<UserCore> make_user_core(models::Machine& machine,
                                         const RtlDescription& description, RtlRun& run,
                                         std::vector<models::AddressRange> byte_devices);

}  // namespace pqvp::cosim
