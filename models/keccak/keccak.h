#pragma once

#include "models/hash_walker/hash_walker.h"
#include "models/keccak/permutation.h"
#include "models/regs/keccak_regs.h"

namespace pqvp::models {

/// The sponge for SHA-3, SHAKE and cSHAKE.
///
/// Data moves in pieces, one in each step. A piece ends with its beat or with its lane.
class Keccak final : public HashWalker {
public:
    explicit Keccak(const Parameters& parameters)
        : HashWalker{regs::keccak::layout, parameters, WalkFunction::shake256} {}

private:
    struct Sponge {
        regs::keccak::Mode mode{};
        KeccakLanes lanes{};
        unsigned position = 0;  ///< Bytes of the rate that are used up.
        bool squeezing = false;
    };

    Task<ErrorCode> execute_plain(const Command& command) override;
    void begin_context(ByteView /*seed*/) override { sponge_.reset(); }
    Node hash(ByteView message) override;
    Steps wipe() override;

    [[nodiscard]] regs::keccak::Error check(const regs::keccak::Arguments& arguments) const;

    /// The next pieces of this block, as far as each is a whole beat and a whole lane, and not the
    /// last of `length` bytes.
    std::span<std::uint64_t> whole_lanes(unsigned done, unsigned length);
    Task<> absorb(unsigned length);
    void pad();
    /// Gives the steps that it spent on its last block.
    Task<Steps> squeeze(unsigned length, bool ends_command);
    void permute_if_full();
    /// Its first `overlapped` rounds ran while the block before was squeezed from the buffer.
    void permute(Steps overlapped);
    Task<> expand(regs::keccak::Arguments arguments);
    Task<> save();
    Task<> restore(regs::keccak::Arguments arguments);

    std::optional<Sponge> sponge_;
};

}  // namespace pqvp::models
