#include "platform/analysis/leak/shadow_memory.h"

#include <cstring>

namespace pqvp::platform {

std::uint64_t ShadowMemory::load(std::uint32_t address, unsigned size) const {
    std::uint64_t taint = 0;
    if (const Page* page = pages_[address / page_size].get();
        page != nullptr && size == 4 && address % size == 0) {
        std::uint32_t word = 0;
        std::memcpy(&word, &(*page)[address % page_size], sizeof word);
        return word;
    }
    for (unsigned i = 0; i < size; ++i, ++address) {
        if (const Page* page = pages_[address / page_size].get()) {
            taint |= std::uint64_t{(*page)[address % page_size]} << (8 * i);
        }
    }
    return taint;
}

void ShadowMemory::store(std::uint32_t address, unsigned size, std::uint64_t taint) {
    if (Page* page = pages_[address / page_size].get();
        page != nullptr && size == 4 && address % size == 0) {
        std::memcpy(&(*page)[address % page_size], &taint, 4);
        return;
    }
    for (; size > 0; --size, ++address, taint >>= 8) {
        std::unique_ptr<Page>& page = pages_[address / page_size];
        if (!page && taint != 0) {
            page = std::make_unique<Page>();
        }
        if (page) {
            (*page)[address % page_size] = static_cast<std::uint8_t>(taint);
        }
    }
}

void ShadowMemory::fill(std::uint32_t address, std::uint32_t size, bool secret) {
    for (; size > 0; --size, ++address) {
        store(address, 1, secret ? 0xff : 0);
    }
}

}  // namespace pqvp::platform
