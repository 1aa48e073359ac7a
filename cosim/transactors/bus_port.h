#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "cosim/rtl/plugin/signal.h"
#include "cosim/transactors/protocol.h"
#include "models/common/cycle.h"

namespace pqvp::cosim {

/// A pin, or some bits of one.
struct PinSlice {
    const abi::Pin* pin = nullptr;
    std::string name;  ///< As a message should have it.
    unsigned first = 0;
    unsigned width = 0;
    bool is_inverted = false;

    static PinSlice all_of(const abi::Pin& pin) { return {&pin, pin.name, 0, pin.width}; }

    /// For up to 64 bits.
    [[nodiscard]] Signal signal() const {
        const Signal bits{*pin, first, width};
        return is_inverted ? bits.inverted() : bits;
    }
};

/// What the pins of a port do not tell.
struct BusOptions {
    Cycles timeout = 100'000;            ///< A transfer that takes longer is never going to end.
    std::optional<bool> counts_words;    ///< Whether an address counts words, and not bytes.
    std::optional<Cycles> read_latency;  ///< Of an SRAM port.
    bool is_pipelined = false;           ///< Of a Wishbone port with no STALL.
};

/// An address pin, seen as a byte address.
struct AddressSignal {
    Signal signal;
    unsigned shift = 0;

    [[nodiscard]] std::uint64_t get() const { return signal.get() << shift; }
    void set(std::uint64_t address) const { signal.set(address >> shift); }
};

/// The pins of a design that make up one end of a bus.
struct BusPort {
    const Protocol* protocol = nullptr;
    Side side = Side::subordinate;  ///< The design's.
    std::string name;
    std::map<std::string_view, PinSlice> pins;  ///< By role.
    bool is_named = false;                      ///< The user has named some of them.
    BusOptions options;

    /// Lets the design react to an input that has changed within a cycle.
    std::function<void()> settle = [] {};

    [[nodiscard]] bool has(std::string_view role) const { return pins.contains(role); }
    [[nodiscard]] Signal signal(std::string_view role, std::uint64_t if_missing = 0) const;
    [[nodiscard]] AddressSignal address(std::string_view role) const;

    /// The width of the bus.
    [[nodiscard]] unsigned bytes() const;

    /// Whether it has the signals that only writes, or only reads, need.
    [[nodiscard]] bool supports(SignalRule::Need direction) const;

    /// The roles that it cannot do without, and lacks.
    [[nodiscard]] std::vector<std::string_view> missing() const;

    /// Such as "apb subordinate".
    [[nodiscard]] std::string kind() const;

    /// Throws InputError for a pin of the wrong width, or for pins that do not go together.
    void check() const;
};

}  // namespace pqvp::cosim
