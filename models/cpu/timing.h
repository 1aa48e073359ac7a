#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/parameters.h"
#include "models/cpu/core_description.h"

namespace pqvp::models {

/// All that the time of the next instruction depends on of those before it. A jump clears it.
struct Pipeline {
    static constexpr unsigned width = 20;

    std::uint32_t flows : 1 = 0;    ///< The word that holds the end of the last one is fetched.
    std::uint32_t loading : 5 = 0;  ///< The register that the last one loads.
    std::uint32_t lead : 14 = 0;    ///< The cycles that the prefetcher is ahead.

    [[nodiscard]] std::uint32_t bits() const { return flows | loading << 1 | lead << 6; }
    static Pipeline from_bits(std::uint32_t bits) {
        return {bits & 1, bits >> 1 & 31, bits >> 6 & 0x3fff};
    }

    bool operator==(const Pipeline&) const = default;
};

/// The cycles of a core, by its description. An instruction costs the cycles in which it keeps the
/// next one from issuing, and may have to stall before it issues itself.
class Timing {
public:
    static constexpr Cycles issue = 1;
    /// In rtl/cpu, what was fetched behind a jump, a taken branch or a trap is dropped.
    static constexpr Cycles refetch = 1;

    /// Throws InputError if the parameters do not fit the core.
    Timing(const CoreDescription& description, const Parameters& cpu);

    /// For a branch that is not taken, and for an aligned access to memory that does not wait.
    [[nodiscard]] Cycles of(Op op) const { return cycles_[static_cast<std::size_t>(op)]; }

    /// What an access waits for a device, if the bus takes `latency` from the cycle after its
    /// issue. Two cycles of that are the registers of rtl/cpu.
    [[nodiscard]] Cycles device_wait(Cycles latency) const {
        return std::max<Cycles>(latency + core.device, 2) - 2;
    }

    /// Whether stall() can be other than the wait of a fetch.
    [[nodiscard]] bool has_hazards() const {
        return core.prefetch_words != 0 || core.load_use != 0;
    }

    /// The cycles before the instruction at `pc` can issue, and moves `pipeline` past it. Each
    /// fetch waits `fetch_wait` cycles, and the instruction itself `data_wait` for its data.
    Cycles stall(Pipeline& pipeline, std::uint32_t pc, const Instruction& instruction,
                 Cycles fetch_wait, Cycles data_wait) const;

    const CoreDescription core;
    const Cycles taken;  ///< What a branch takes longer if it is.

private:
    std::array<Cycles, op_count> cycles_{};
};

}  // namespace pqvp::models
