#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "models/cpu/hart.h"
#include "models/cpu/observers.h"
#include "platform/analysis/leak/findings.h"
#include "platform/analysis/leak/propagation.h"
#include "platform/analysis/leak/shadow_memory.h"
#include "platform/soc/address_map.h"

namespace pqvp::platform {

/// Follows secrets through the instructions. Branches, addresses and what the CPU tells devices can
/// leak. So can a division: this CPU's takes a fixed time, but that of most others does not.
class CpuTaint {
public:
    CpuTaint(const models::Hart& hart, const AddressMap& address_map, ShadowMemory& memory,
             Findings& findings)
        : hart_{hart},
          address_map_{address_map},
          ram_{address_map.of("ram")},
          memory_{memory},
          findings_{findings} {}

    void follow(std::span<const models::Operands> batch);

    /// Of the instruction that is running.
    [[nodiscard]] CallPath call_path() const { return path_to(hart_.pc); }

private:
    std::uint32_t execute(const models::Operands& step);
    std::uint32_t load(const models::Operands& step, Tainted base);
    std::uint32_t loaded_taint(const models::Operands& step, Tainted base);
    void store(const models::Operands& step, Tainted base, std::uint32_t taint);
    std::uint32_t atomic(const models::Operands& step, Tainted base, Tainted data);
    std::uint32_t access_csr(const models::Operands& step, std::uint32_t taint);
    void jump(const models::Operands& step);
    [[nodiscard]] CallPath path_to(std::uint32_t pc) const;
    void report(const models::Operands& step, std::string_view kind, std::string_view subject);

    const models::Hart& hart_;
    const AddressMap& address_map_;
    models::AddressRange ram_;
    ShadowMemory& memory_;
    Findings& findings_;

    std::array<std::uint32_t, 32> registers_{};
    std::uint32_t mscratch_ = 0;
    CallPath calls_;
};

}  // namespace pqvp::platform
