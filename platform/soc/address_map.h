#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/cpu/observers.h"
#include "models/regs/layout.h"
#include "platform/soc/board.h"

namespace pqvp::platform {

/// The addresses at which one block answers.
struct Window : models::AddressRange {
    std::string name;
    const regs::Layout* layout = nullptr;  ///< Null for a memory.

    /// "ram (0x80000000 to 0x87ffffff)"
    [[nodiscard]] std::string to_string() const;

    /// Null if there is none.
    [[nodiscard]] const regs::Register* register_at(std::uint32_t address) const;

    /// "keccak.status", or "keccak+0x80" where there is no register.
    [[nodiscard]] std::string name_at(std::uint32_t address) const;
};

class AddressMap {
public:
    /// Throws InputError if windows overlap, or a memory is not whole pages of the address space.
    explicit AddressMap(const Board& board);

    /// In order of address.
    [[nodiscard]] const std::vector<Window>& windows() const { return windows_; }
    [[nodiscard]] std::vector<models::AddressRange> memories() const;

    /// Throws InputError if the block has no window.
    [[nodiscard]] const Window& of(std::string_view block) const;

    /// Null if nothing is mapped there.
    [[nodiscard]] const Window* at(std::uint32_t address) const;

private:
    std::vector<Window> windows_;
};

}  // namespace pqvp::platform
