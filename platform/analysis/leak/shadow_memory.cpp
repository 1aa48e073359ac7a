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
        const Page* page = pages_[address / page_size].get();
        const std::uint8_t byte =
            page != nullptr ? (*page)[address % page_size] : blanks_[address / page_size];
        taint |= std::uint64_t{byte} << (8 * i);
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
        const std::uint8_t blank = blanks_[address / page_size];
        if (!page && static_cast<std::uint8_t>(taint) != blank) {
            page = std::make_unique<Page>();
            page->fill(blank);
        }
        if (page) {
            (*page)[address % page_size] = static_cast<std::uint8_t>(taint);
        }
    }
}

void ShadowMemory::fill(const models::AddressRange& range, bool secret) {
    const std::uint8_t taint = secret ? 0xff : 0;
    for (std::uint64_t done = 0; done < range.size;) {
        const auto address = static_cast<std::uint32_t>(range.base + done);
        if (address % page_size == 0 && range.size - done >= page_size) {
            pages_[address / page_size].reset();
            blanks_[address / page_size] = taint;
            done += page_size;
        } else {
            store(address, 1, taint);
            ++done;
        }
    }
}

}  // namespace pqvp::platform
