#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "models/common/address_range.h"

namespace pqvp::platform {

/// For each bit of the address space, whether it depends on a secret.
class ShadowMemory {
public:
    /// Of up to eight bytes, little-endian.
    [[nodiscard]] std::uint64_t load(std::uint32_t address, unsigned size) const;
    void store(std::uint32_t address, unsigned size, std::uint64_t taint);

    void fill(const models::AddressRange& range, bool secret);

    /// As load(), for data that the CPU or the DMA engine reads.
    std::uint64_t read(std::uint32_t address, unsigned size) {
        const std::uint64_t taint = load(address, size);
        secret_reads_ += taint != 0 ? 1 : 0;
        return taint;
    }

    [[nodiscard]] std::uint64_t secret_reads() const { return secret_reads_; }

private:
    static constexpr std::uint32_t page_size = 1 << 16;
    using Page = std::array<std::uint8_t, page_size>;

    /// A page exists once its bytes differ. Until then, all are its `blank`.
    std::vector<std::unique_ptr<Page>> pages_{(std::uint64_t{1} << 32) / page_size};
    std::vector<std::uint8_t> blanks_ = std::vector<std::uint8_t>(pages_.size());
    std::uint64_t secret_reads_ = 0;
};

}  // namespace pqvp::platform
