#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/common/address_range.h"
#include "models/regs/layout.h"
#include "platform/soc/board.h"

namespace pqvp::platform {

/// The addresses at which one instance answers. A non-volatile memory has a second window,
/// NAME_controller.
struct Window : models::AddressRange {
    std::string name;
    const regs::Layout* layout = nullptr;  ///< Null if it has no register map.
    const Instance* instance = nullptr;

    [[nodiscard]] bool is_memory() const { return instance->is_memory() && layout == nullptr; }

    /// "ram (0x80000000 to 0x87ffffff)"
    [[nodiscard]] std::string to_string() const;

    /// Null if there is none.
    [[nodiscard]] const regs::Register* register_at(std::uint32_t address) const;

    /// "keccak.status", or "keccak+0x80" where there is no register.
    [[nodiscard]] std::string name_at(std::uint32_t address) const;
};

class AddressMap {
public:
    /// The board must outlive it.
    explicit AddressMap(const Board& board);

    /// In order of address.
    [[nodiscard]] const std::vector<Window>& windows() const { return windows_; }

    /// `ram` is the first.
    [[nodiscard]] std::vector<models::AddressRange> memories() const;

    /// Throws InputError if the block has no window.
    [[nodiscard]] const Window& of(std::string_view block) const;

    /// Null if nothing is mapped there.
    [[nodiscard]] const Window* at(std::uint32_t address) const;

private:
    std::vector<Window> windows_;
};

}  // namespace pqvp::platform
