#pragma once

#include <optional>
#include <string>

#include "models/common/address_range.h"
#include "platform/debug/warnings.h"

namespace pqvp::platform {

/// What picolibc's linker script sets aside. Empty if the symbols do not say.
models::AddressRange reserved_stack(const ElfImage& image);

/// Knows the stack that picolibc's linker script reserves, from `__stack` down to `__heap_end`,
/// and warns when the firmware first grows it past that. Any other stack may lie anywhere.
class StackGuard {
public:
    StackGuard(Soc& soc, const ElfImage& image, Warnings& warnings);

    /// "stack overflow: ...", if that is what the hart is in.
    [[nodiscard]] std::optional<std::string> overflow() const;

private:
    [[nodiscard]] bool has_outgrown() const;
    [[nodiscard]] std::string describe_overflow() const;

    Soc& soc_;
    const ElfImage& image_;
    std::uint32_t top_ = 0;
    std::uint32_t bottom_ = 0;
    bool crossed_ = false;
};

}  // namespace pqvp::platform
