#pragma once

#include <map>
#include <tuple>

#include "tools/microcode/block.h"

namespace pqvp::microcode {

/// Builds one block. It computes nothing twice, and nothing that no register keeps.
class Dataflow {
public:
    /// Throws InputError once there are more operations than any program memory holds.
    Operand apply(Op op, Operand a, Operand b);

    [[nodiscard]] Operand read(unsigned address) const;
    void write(unsigned address, Operand value) { written_.insert_or_assign(address, value); }

    /// Gives the block, and begins the next.
    Block finish();

    /// Counts the finished blocks. An operand is valid only in its own.
    [[nodiscard]] unsigned generation() const { return generation_; }

private:
    Block operations_;
    std::map<std::tuple<Op, Operand, Operand>, unsigned> known_;
    std::map<unsigned, Operand> written_;
    unsigned generation_ = 0;
};

/// The operations that `order` lists, in that order.
Block rearranged(const Block& block, const std::vector<unsigned>& order);

}  // namespace pqvp::microcode
