#include "models/cpu/address_space.h"

#include <algorithm>
#include <array>
#include <bit>
#include <new>

#include "models/cpu/instruction.h"

namespace pqvp::models {
namespace {

static_assert(std::endian::native == std::endian::little, "guest words are copied as they are");

constexpr std::uint64_t address_space_size = std::uint64_t{1} << 32;
constexpr std::size_t granules = address_space_size >> AddressSpace::granule_bits;

/// Translated code adds a register and an offset in 64 bits, so no plain address may be the
/// result of a sum that wraps. Offsets have twelve bits.
constexpr AddressRange never_wraps{0x800, address_space_size - 0x1000};

}  // namespace

AddressSpace::AddressSpace(SystemPort& port, const std::vector<AddressRange>& memories)
    : port_{port}, flags_{static_cast<std::uint8_t*>(std::calloc(granules, 1)), std::free} {
    if (!flags_) {
        throw std::bad_alloc{};
    }
    for (const AddressRange& range : memories) {
        memories_.push_back({.range = range});
    }
}

const SystemPort::DirectMemory& AddressSpace::direct(const Memory& memory) {
    auto& known = memories_[&memory - memories_.data()].direct;
    return known ? *known : known.emplace(port_.direct_memory(memory.range));
}

bool AddressSpace::is_direct(std::uint32_t address, unsigned size) {
    const Memory* memory = find(address, size);
    return memory != nullptr && direct(*memory).is_immediate();
}

bool AddressSpace::is_read_only(std::uint32_t address) {
    const Memory* memory = find(address, 1);
    return memory != nullptr && direct(*memory).bytes != nullptr && !direct(*memory).writable;
}

void AddressSpace::peek(std::uint32_t address, std::span<std::uint8_t> bytes) {
    if (is_plain(address, plain_loads)) {
        std::memcpy(bytes.data(), host_pointer(address), bytes.size());
    } else {
        port_.debug(false, address, bytes);
    }
}

void AddressSpace::forget_direct_memory() {
    close(main_, plain_loads | plain_stores);
    main_ = {};
    fetch_window_ = {};
    code_is_stale_ = true;
    for (Memory& memory : memories_) {
        memory.direct.reset();
    }
}

bool AddressSpace::access_memory(bool is_write, std::uint32_t address,
                                 std::span<std::uint8_t> bytes, Cycle& now) {
    const Memory& memory = *find(address, static_cast<unsigned>(bytes.size()));
    const auto [host, writable, read_wait, write_wait] = direct(memory);
    if (is_write) {
        invalidate_code(address, bytes.size());
    }
    if (host == nullptr || (is_write && !writable)) {
        return port_.transport(is_write, address, bytes, now);
    }

    std::uint8_t* const place = host + (address - memory.range.base);
    if (is_write) {
        std::ranges::copy(bytes, place);
    } else {
        std::copy_n(place, bytes.size(), bytes.begin());
    }
    now += is_write ? write_wait : read_wait;
    if (is_write && main_.size == 0 && direct(memory).is_immediate()) {
        main_ = memory.range;
        main_bytes_ = host;
        host_offset_ = std::bit_cast<std::uintptr_t>(host) - main_.base;
    }
    open(address);
    return true;
}

bool AddressSpace::fetch_elsewhere(std::uint32_t pc, Cycle& now, std::uint32_t& bits) {
    const Memory* memory = find(pc, 2);
    if (memory == nullptr) {
        return false;
    }
    if (direct(*memory).is_immediate()) {
        fetch_window_ = memory->range;
        fetch_bytes_ = direct(*memory).bytes;
    }

    // One access for each instruction, unless it ends a memory.
    std::array<std::uint8_t, 4> bytes{};
    const auto fetch_part = [&](unsigned offset, unsigned size) {
        const std::span part = std::span{bytes}.subspan(offset, size);
        const Memory* holder = find(pc + offset, size);
        return holder != nullptr &&
               (direct(*holder).bytes != nullptr ? access_memory(false, pc + offset, part, now)
                                                 : port_.fetch(pc + offset, part, now));
    };
    if (memory->range.contains(pc, 4)
            ? !fetch_part(0, 4)
            : !fetch_part(0, 2) || (!is_compressed(bytes[0]) && !fetch_part(2, 2))) {
        return false;
    }
    bits = std::bit_cast<std::uint32_t>(bytes);
    return true;
}

void AddressSpace::open_granule(std::uint32_t address) {
    const std::uint32_t granule = address >> granule_bits;
    const std::uint32_t first = granule << granule_bits;
    constexpr std::uint32_t reach = 2 * granule_size;
    if (!main_.contains(first, reach) || !never_wraps.contains(first, reach)) {
        return;
    }

    std::uint8_t earned = plain_loads;
    if (((flags_[granule] | flags_[granule + 1]) & has_code) == 0) {
        earned |= plain_stores;
    }
    for (const auto& [handle, watch] : watches_) {
        if (watch.range.overlaps(first, reach)) {
            earned &= watch.on_read ? 0 : plain_loads;
        }
    }
    flags_[granule] |= earned;
}

void AddressSpace::close(const AddressRange& range, std::uint8_t kinds) {
    // The granule below vouches for the range too. Only main memory has open granules.
    const std::uint32_t first = std::max(range.base, main_.base) >> granule_bits;
    const std::uint64_t end = std::min(range.base + range.size, main_.base + main_.size);
    for (std::uint64_t granule = std::max(first, 1U) - 1; granule << granule_bits < end;
         ++granule) {
        if ((flags_[granule] & kinds) != 0) {
            flags_[granule] &= static_cast<std::uint8_t>(~kinds);
        }
    }
}

unsigned AddressSpace::add_watch(Watch watch) {
    close(watch.range, watch.on_read ? plain_loads | plain_stores : plain_stores);
    const auto holds_it = [&](const Memory& memory) {
        return memory.range.contains(watch.range.base, watch.range.size);
    };
    if (!watches_devices_ && std::ranges::none_of(memories_, holds_it)) {
        watches_devices_ = code_is_stale_ = true;
    }
    watches_.emplace_back(next_watch_handle_, std::move(watch));
    return next_watch_handle_++;
}

void AddressSpace::remove_watch(unsigned handle) {
    std::erase_if(watches_, [handle](const auto& entry) { return entry.first == handle; });
}

Watch::Action AddressSpace::notify_watches(const MemoryAccess& access) {
    auto action = Watch::Action::proceed;
    for (const auto& [handle, watch] : watches_) {
        const bool wanted = (watch.on_read && access.reads) || (watch.on_write && access.writes);
        if (wanted && watch.range.overlaps(access.address, access.size)) {
            action = std::max(action, watch.notify(access));
        }
    }
    return action;
}

void AddressSpace::add_code(std::uint32_t address, unsigned size) {
    close({address, size}, plain_stores);
    for (unsigned offset = 0; offset < size; offset += 2) {
        const std::uint32_t half = address + offset;
        flags_[half >> granule_bits] |= has_code;
        code_[half >> granule_bits].set(half % granule_size / 2);
    }
}

void AddressSpace::invalidate_code(std::uint32_t address, std::uint64_t size) {
    const std::uint64_t end = std::min(address + size, address_space_size);
    for (std::uint64_t half = address & ~1U; half < end && !code_is_stale_;) {
        const auto granule = static_cast<std::uint32_t>(half >> granule_bits);
        if ((flags_[granule] & has_code) == 0) {
            half = (std::uint64_t{granule} + 1) << granule_bits;
        } else {
            code_is_stale_ = code_[granule].test(half % granule_size / 2);
            half += 2;
        }
    }
}

void AddressSpace::forget_code() {
    for (const auto& [granule, halves] : code_) {
        flags_[granule] &= static_cast<std::uint8_t>(~has_code);
    }
    code_.clear();
    code_is_stale_ = false;
}

}  // namespace pqvp::models
