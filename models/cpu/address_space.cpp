#include "models/cpu/address_space.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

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
    : port_{port}, tables_{2 * granules} {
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
    return memory != nullptr && direct(*memory).bytes != nullptr;
}

Cycles AddressSpace::wait_at(std::uint32_t address, bool is_write) {
    const Memory* memory = find(address, 1);
    if (memory == nullptr) {
        return 0;
    }
    const SystemPort::DirectMemory& grant = direct(*memory);
    if (grant.bytes == nullptr) {
        return memory->latest_waits[is_write ? 1 : 0];
    }
    return is_write && grant.writable ? grant.write_wait : grant.read_wait;
}

void AddressSpace::note_wait(const Memory& memory, bool is_write, Cycles wait) {
    memories_[&memory - memories_.data()].latest_waits[is_write ? 1 : 0] = wait;
}

std::optional<AddressSpace::Direct> AddressSpace::direct_at(std::uint32_t address, bool is_write) {
    if (!is_direct(address, 1)) {
        return std::nullopt;
    }
    const Memory& memory = *find(address, 1);
    return Direct{memory.range,
                  std::bit_cast<std::uintptr_t>(direct(memory).bytes) - memory.range.base,
                  wait_at(address, is_write)};
}

void AddressSpace::set_pmp(const Pmp& pmp) {
    if (pmp != pmp_) {
        pmp_ = pmp;
        ++pmp_changes_;
        close_all();
    }
}

void AddressSpace::set_modes(Mode for_fetches, Mode for_data) {
    if (std::exchange(fetch_mode_, for_fetches) != for_fetches) {
        fetch_window_ = {};
    }
    data_mode_ = for_data;
    restricts_data_ = pmp_.restricts(for_data);
    current_flags_ = flags_ + (for_data == Mode::user ? granules : 0);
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
    close_all();
    main_ = {};
    main_waits_ = {};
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
        const Cycle start = now;
        const bool ok = port_.transport(is_write, address, bytes, now);
        note_wait(memory, is_write, now - start);
        return ok;
    }

    std::uint8_t* const place = host + (address - memory.range.base);
    if (is_write) {
        std::ranges::copy(bytes, place);
    } else {
        std::copy_n(place, bytes.size(), bytes.begin());
    }
    now += is_write ? write_wait : read_wait;
    if (is_write && main_.size == 0) {
        main_ = memory.range;
        main_bytes_ = host;
        host_offset_ = std::bit_cast<std::uintptr_t>(host) - main_.base;
        main_waits_ = {read_wait, write_wait};
        code_is_stale_ = code_is_stale_ || read_wait + write_wait != 0;  // Blocks count on them.
    }
    if (main_.contains(address, 1) || !is_plain(address, is_write ? lone_stores : lone_loads)) {
        open(address);
    }
    return true;
}

bool AddressSpace::fetch(std::uint32_t pc, Cycle& now, std::uint32_t& bits) {
    std::array<std::uint8_t, 4> bytes{};
    const auto fetch_part = [&](unsigned offset, unsigned size) {
        const std::span part = std::span{bytes}.subspan(offset, size);
        const Memory* holder = find(pc + offset, size);
        if (holder == nullptr) {
            return false;
        }
        if (const SystemPort::DirectMemory& grant = direct(*holder); grant.bytes != nullptr) {
            std::copy_n(grant.bytes + (pc + offset - holder->range.base), size, part.begin());
            now += offset == 0 ? grant.read_wait : 0;
            return true;
        }
        const Cycle start = now;
        const bool ok = port_.fetch(pc + offset, part, now);
        note_wait(*holder, false, now - start);
        return ok;
    };
    // One access for each instruction, unless it ends a memory.
    if (is_memory(pc, 4) ? !fetch_part(0, 4)
                         : !fetch_part(0, 2) || (!is_compressed(bytes[0]) && !fetch_part(2, 2))) {
        return false;
    }
    bits = std::bit_cast<std::uint32_t>(bytes);
    return true;
}

void AddressSpace::move_fetch_window(std::uint32_t pc) {
    const Memory* memory = find(pc, 2);
    if (memory == nullptr || direct(*memory).bytes == nullptr || direct(*memory).read_wait != 0) {
        return;
    }
    if (const auto [allowed, rights] = pmp_.span_at(pc, fetch_mode_);
        (rights & Pmp::execute) != 0) {
        const AddressRange& whole = memory->range;
        const std::uint32_t first = std::max(allowed.base, whole.base);
        const std::uint64_t end = std::min(allowed.base + allowed.size, whole.base + whole.size);
        fetch_window_ = {first, end - first};
        fetch_bytes_ = direct(*memory).bytes + (first - whole.base);
    }
}

void AddressSpace::open(std::uint32_t address) {
    const Memory* memory = find(address, 1);
    if (memory == nullptr || direct(*memory).bytes == nullptr) {
        return;
    }
    const std::uint32_t granule = address >> granule_bits;
    std::uint8_t earned = lone_flags_of(granule, *memory);
    if (main_.contains(address, 1)) {
        const std::uint8_t both = earned & lone_flags_of(granule + 1, *memory);
        earned |= ((both & lone_loads) != 0 ? plain_loads : 0) |
                  ((both & lone_stores) != 0 ? plain_stores : 0);
    }
    current_flags_[granule] |= earned;
    if ((flags_[granule] & is_listed) == 0) {
        flags_[granule] |= is_listed;
        opened_.push_back(granule);
    }
}

std::uint8_t AddressSpace::lone_flags_of(std::uint32_t granule, const Memory& memory) const {
    const AddressRange bytes{granule << granule_bits, granule_size};
    const auto is_allowed = [&](std::uint8_t rights) {
        return !restricts_data_ || pmp_.allows(bytes, rights, data_mode_);
    };
    if (!memory.range.contains(bytes.base, bytes.size) ||
        !never_wraps.contains(bytes.base, bytes.size) || !is_allowed(Pmp::read)) {
        return 0;
    }
    // The first store has to choose main memory.
    const bool takes_stores = main_.size != 0 && memory.direct->writable &&
                              (flags_[granule] & has_code) == 0 && is_allowed(Pmp::write);
    std::uint8_t earned = lone_loads | (takes_stores ? lone_stores : 0);
    for (const auto& [handle, watch] : watches_) {
        if (!watch.range.overlaps(bytes.base, bytes.size)) {
            continue;
        }
        if (watch.on_read) {
            return 0;
        }
        if (!is_spared || !is_spared(granule)) {
            earned = lone_loads;
        }
    }
    return earned;
}

void AddressSpace::close_granule(std::uint32_t granule, std::uint8_t kinds) {
    for (std::uint8_t* flags : {&flags_[granule], &flags_[granules + granule]}) {
        if ((*flags & kinds) != 0) {  // A page that is only read takes no host memory.
            *flags &= static_cast<std::uint8_t>(~kinds);
        }
    }
}

void AddressSpace::close(const AddressRange& range, std::uint8_t kinds) {
    for (const Memory& memory : memories_) {
        const std::uint32_t first = std::max(range.base, memory.range.base);
        const std::uint64_t end =
            std::min(range.base + range.size, memory.range.base + memory.range.size);
        if (first >= end) {
            continue;
        }
        for (std::uint64_t granule = first >> granule_bits; granule << granule_bits < end;
             ++granule) {
            close_granule(static_cast<std::uint32_t>(granule), kinds);
        }
        if (first >= granule_size) {  // The granule below vouches for the range too.
            close_granule((first >> granule_bits) - 1, kinds & (plain_loads | plain_stores));
        }
    }
}

void AddressSpace::close_all() {
    for (const std::uint32_t granule : opened_) {
        close_granule(granule, any_accesses | is_listed);
    }
    opened_.clear();
    fetch_window_ = {};
}

unsigned AddressSpace::add_watch(Watch watch) {
    close(watch.range, watch.on_read ? any_accesses : any_stores);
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

bool AddressSpace::watches_writes_to(const AddressRange& range) const {
    return std::ranges::any_of(watches_, [&](const auto& entry) {
        return entry.second.on_write && entry.second.range.overlaps(range.base, range.size);
    });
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
    close({address, size}, any_stores);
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
