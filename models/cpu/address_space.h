#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "models/common/storage.h"
#include "models/cpu/observers.h"
#include "models/cpu/pmp.h"
#include "models/cpu/system_port.h"

namespace pqvp::models {

/// Memory as the hart sees it: what is direct, allowed or watched, and what has been translated.
///
/// Both engines ask one table, with a byte for each 256-byte granule, whether an access is
/// *plain*: to main memory, allowed, unwatched, and no store to translated code. A granule's flag
/// vouches for the next granule too, so one look covers any accesses within 256 bytes above an
/// address. Flags are set on demand, by open(), and cleared when a watch, code or another PMP
/// arrives. Each mode has a table of its own.
class AddressSpace {
public:
    static constexpr unsigned granule_bits = 8;
    static constexpr std::uint32_t granule_size = 1U << granule_bits;
    static constexpr std::uint8_t plain_loads = 1;
    static constexpr std::uint8_t plain_stores = 2;  ///< Implies plain_loads.
    /// The same, but in any direct memory, and for this granule alone.
    static constexpr std::uint8_t lone_loads = 4;
    static constexpr std::uint8_t lone_stores = 8;

    struct Direct {
        AddressRange range;
        std::uintptr_t host_offset = 0;
        Cycles wait = 0;
    };

    AddressSpace(SystemPort& port, const std::vector<AddressRange>& memories);

    [[nodiscard]] const std::uint8_t* granule_flags() const { return current_flags_; }
    [[nodiscard]] bool is_plain(std::uint32_t address, std::uint8_t kind) const {
        return (granule_flags()[address >> granule_bits] & kind) != 0;
    }

    /// Sets the flags that the granule of `address` deserves.
    void open(std::uint32_t address);

    /// To be called when either has changed.
    void set_pmp(const Pmp& pmp);
    void set_modes(Mode for_fetches, Mode for_data);

    [[nodiscard]] bool restricts_data() const { return restricts_data_; }

    /// Whether the PMP lets a load or a store through.
    [[nodiscard]] bool permits(std::uint32_t address, unsigned size, std::uint8_t rights) const {
        return !restricts_data_ ||
               (address % size == 0 &&
                is_plain(address, rights == Pmp::read ? lone_loads : lone_stores)) ||
               pmp_.allows({address, size}, rights, data_mode_);
    }

    /// Whether the hart can run these bytes.
    [[nodiscard]] bool is_executable(std::uint32_t address, unsigned size) const {
        return is_memory(address, size) &&
               (!pmp_.restricts(fetch_mode_) ||
                pmp_.allows({address, size}, Pmp::execute, fetch_mode_));
    }

    /// How often the PMP has changed.
    [[nodiscard]] std::uint64_t pmp_changes() const { return pmp_changes_; }

    /// The wait states of a plain access.
    [[nodiscard]] Cycles main_wait(bool is_write) const { return main_waits_[is_write ? 1 : 0]; }

    /// Those of any memory. Of one that is not direct, what its latest access took.
    Cycles wait_at(std::uint32_t address, bool is_write);

    /// The memory at this address, if it is direct.
    std::optional<Direct> direct_at(std::uint32_t address, bool is_write);

    /// What to add to a plain address to get the host's.
    [[nodiscard]] std::uintptr_t host_offset() const { return host_offset_; }
    [[nodiscard]] void* host_pointer(std::uint32_t plain_address) const {
        return main_bytes_ + (plain_address - main_.base);
    }

    [[nodiscard]] bool is_memory(std::uint32_t address, unsigned size) const {
        return find(address, size) != nullptr;
    }

    /// Any access that is_memory(), in cycle `now`, which moves by the memory's latency. It skips
    /// the watches. False on a bus error.
    bool access_memory(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes,
                       Cycle& now);

    /// Reads the instruction at `pc`, whose upper half is arbitrary if it is compressed. `now`
    /// moves by the memory's latency. It skips the PMP, and leaves `bits` alone if it fails.
    bool fetch(std::uint32_t pc, Cycle& now, std::uint32_t& bits);

    /// The same from the window, where a fetch is allowed and takes no time. Returning an optional
    /// instead halves the interpreter's speed.
    bool fetch_from_window(std::uint32_t pc, std::uint32_t& bits) {
        if (!fetch_window_.contains(pc, 4)) [[unlikely]] {
            return false;
        }
        std::memcpy(&bits, fetch_bytes_ + (pc - fetch_window_.base), sizeof bits);
        return true;
    }

    /// Moves the window to the code around `pc`, if that qualifies.
    void move_fetch_window(std::uint32_t pc);

    /// Whether code at this address can be read with no effect on the SoC.
    bool is_direct(std::uint32_t address, unsigned size);

    /// Whether this is memory that grants direct access for reads alone.
    bool is_read_only(std::uint32_t address);

    /// Reads memory with no effect on the SoC.
    void peek(std::uint32_t address, std::span<std::uint8_t> bytes);

    /// The memory took its direct access back.
    void forget_direct_memory();

    unsigned add_watch(Watch watch);
    void remove_watch(unsigned handle);

    /// No watch needs to hear of stores to a granule for which this holds. It may cease to hold
    /// only with a close_all().
    std::function<bool(std::uint32_t granule)> is_spared;

    /// Clears all flags for accesses.
    void close_all();

    [[nodiscard]] bool watches_writes_to(const AddressRange& range) const;

    /// Whether a watch has ever reached past memory. Translated code then calls no device.
    [[nodiscard]] bool watches_devices() const { return watches_devices_; }

    /// Tells the watches that an access is about to happen.
    Watch::Action announce(const MemoryAccess& access) {
        return watches_.empty() ? Watch::Action::proceed : notify_watches(access);
    }

    /// Records that an instruction is part of translated code.
    void add_code(std::uint32_t address, unsigned size);

    /// Makes code_is_stale() true if translated code lies in this range.
    void invalidate_code(std::uint32_t address, std::uint64_t size);

    /// Any code may have changed, by a writer who tells nobody.
    void doubt_code() { code_is_stale_ = code_is_stale_ || !code_.empty(); }

    [[nodiscard]] bool code_is_stale() const { return code_is_stale_; }
    void forget_code();

private:
    // These two are only in the table of machine mode.
    static constexpr std::uint8_t has_code = 16;
    static constexpr std::uint8_t is_listed = 32;  ///< In opened_.

    static constexpr std::uint8_t any_stores = plain_stores | lone_stores;
    static constexpr std::uint8_t any_accesses = any_stores | plain_loads | lone_loads;

    struct Memory {
        AddressRange range;
        std::optional<SystemPort::DirectMemory> direct;  ///< Asked for at the first use.
        std::array<Cycles, 2> latest_waits{};  ///< Of a read and of a write, if it is not direct.
    };

    [[nodiscard]] const Memory* find(std::uint32_t address, unsigned size) const {
        for (const Memory& memory : memories_) {
            if (memory.range.contains(address, size)) {
                return &memory;
            }
        }
        return nullptr;
    }

    const SystemPort::DirectMemory& direct(const Memory& memory);
    void note_wait(const Memory& memory, bool is_write, Cycles wait);
    Watch::Action notify_watches(const MemoryAccess& access);
    [[nodiscard]] std::uint8_t lone_flags_of(std::uint32_t granule, const Memory& memory) const;
    void close_granule(std::uint32_t granule, std::uint8_t kinds);
    void close(const AddressRange& range, std::uint8_t kinds);

    SystemPort& port_;
    std::vector<Memory> memories_;
    Storage tables_;
    std::uint8_t* flags_ = tables_.bytes().data();
    std::uint8_t* current_flags_ = flags_;
    std::vector<std::uint32_t> opened_;  ///< The granules that may have a flag for accesses.

    Pmp pmp_;
    std::uint64_t pmp_changes_ = 0;
    Mode fetch_mode_ = Mode::machine;
    Mode data_mode_ = Mode::machine;
    bool restricts_data_ = false;

    AddressRange main_;  ///< The first direct memory that the hart stored to.
    std::array<Cycles, 2> main_waits_{};
    std::uint8_t* main_bytes_ = nullptr;
    std::uintptr_t host_offset_ = 0;
    AddressRange fetch_window_;
    const std::uint8_t* fetch_bytes_ = nullptr;

    std::vector<std::pair<unsigned, Watch>> watches_;
    unsigned next_watch_handle_ = 0;
    bool watches_devices_ = false;

    /// By granule, one bit for each halfword.
    std::unordered_map<std::uint32_t, std::bitset<granule_size / 2>> code_;
    bool code_is_stale_ = false;
};

}  // namespace pqvp::models
