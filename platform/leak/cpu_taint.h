#pragma once

#include <array>
#include <cstdint>

#include "models/cpu/observers.h"
#include "platform/leak/findings.h"
#include "platform/leak/propagation.h"
#include "platform/leak/shadow_memory.h"
#include "platform/soc/address_map.h"

namespace pqvp::platform {

/// Follows secrets through the instructions. The CPU multiplies and divides in constant time, so
/// only its branches, its addresses and what it tells devices can leak.
class CpuTaint {
public:
    CpuTaint(const AddressMap& address_map, ShadowMemory& memory, Findings& findings)
        : address_map_{address_map},
          ram_{address_map.of("ram")},
          memory_{memory},
          findings_{findings} {}

    void on_step(const models::Step& step);

    /// Of the instruction that is running.
    [[nodiscard]] CallPath call_path() const;

private:
    std::uint32_t execute(const models::Step& step);
    std::uint32_t access_memory(const models::Step& step, Tainted base, Tainted data);
    std::uint32_t access_csr(const models::Instruction& instruction, std::uint32_t taint);
    void jump(const models::Step& step);
    void report(std::string_view kind, std::string_view subject);

    const AddressMap& address_map_;
    models::AddressRange ram_;
    ShadowMemory& memory_;
    Findings& findings_;

    std::array<std::uint32_t, 32> registers_{};
    std::uint32_t mscratch_ = 0;
    CallPath calls_;
    std::uint32_t pc_ = 0;
};

}  // namespace pqvp::platform
