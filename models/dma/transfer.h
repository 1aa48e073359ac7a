#pragma once

#include <cstdint>
#include <optional>

#include "models/common/address_range.h"
#include "models/common/cycle.h"
#include "models/regs/dma_regs.h"

namespace pqvp::models {

using DmaError = regs::dma::Error;

/// The windows that the engine's RTL takes for blocks. The model takes those attached to it.
struct DmaSlots {
    static constexpr std::uint32_t size = 0x1'0000;
    static constexpr unsigned count = 16;
    static constexpr AddressRange all{0x0400'0000, std::uint64_t{count} * size};

    static constexpr AddressRange window(unsigned slot) { return {all.base + slot * size, size}; }
    static constexpr unsigned at(std::uint32_t address) { return (address - all.base) / size; }
};

/// Memory, or the stream of the block in whose window the address lies.
struct DmaEndpoint {
    std::uint32_t address = 0;
    std::optional<std::uint32_t> block;  ///< The base of that window.

    [[nodiscard]] constexpr bool is_block() const { return block.has_value(); }
};

/// What one write to a length register, or one descriptor, asks for.
struct DmaTransfer {
    unsigned channel = 0;
    DmaEndpoint source;
    DmaEndpoint destination;
    std::uint32_t length = 0;
    bool join = false;
    bool interrupt = false;
};

/// Whether an observer also hears of each word, by on_read() and on_write(), which takes time.
enum class DmaDetail { transfers, words };

/// Follows the engine's work. Bytes leave a channel in the order in which they came.
class DmaObserver {
public:
    virtual ~DmaObserver() = default;

    virtual void on_start(const DmaTransfer&, Cycle) {}

    /// The engine has read `size` bytes of a descriptor at this address.
    virtual void on_fetch(std::uint32_t /*address*/, unsigned /*size*/, Cycle) {}

    /// `size` bytes entered the channel: from memory at this address, or from a block.
    virtual void on_read(const DmaTransfer&, DmaEndpoint, unsigned /*size*/, Cycle) {}

    /// `size` bytes left the channel. Those of a joined transfer may leave with the next one.
    virtual void on_write(const DmaTransfer&, DmaEndpoint, unsigned /*size*/, Cycle) {}

    /// Follows each on_start(), also if the transfer was cut short.
    virtual void on_end(const DmaTransfer&, bool /*complete*/, Cycle) {}

    /// The channel has dropped the bytes that it held, after an error or, with `none`, a cancel.
    /// The transfer is the one that its registers describe.
    virtual void on_stop(const DmaTransfer&, DmaError, Cycle) {}
};

}  // namespace pqvp::models
