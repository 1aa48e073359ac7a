#pragma once

#include <cstdint>
#include <span>

namespace pqvp::models {

/// The cells of a memory or a large table, zero at first. A page takes host memory only once it is
/// used.
class Storage {
public:
    /// Throws InputError if the host has no room.
    explicit Storage(std::size_t size);
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    ~Storage();

    [[nodiscard]] std::span<std::uint8_t> bytes() const { return bytes_; }

private:
    std::span<std::uint8_t> bytes_;
};

}  // namespace pqvp::models
