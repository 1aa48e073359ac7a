#include "tools/microcode/dataflow.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace pqvp::microcode {
namespace {

constexpr std::size_t max_operations = 8192;

std::vector<unsigned> live_operations(const Block& block) {
    std::vector<bool> used(block.size());
    std::vector<unsigned> live;
    for (auto i = static_cast<unsigned>(block.size()); i-- > 0;) {
        if (!used[i] && !block[i].destination) {
            continue;
        }
        live.push_back(i);
        for (const Operand& operand : {block[i].a, block[i].b}) {
            if (operand.kind == Operand::Kind::operation) {
                used[operand.index] = true;
            }
        }
    }
    std::reverse(live.begin(), live.end());
    return live;
}

}  // namespace

Operand Dataflow::apply(Op op, Operand a, Operand b) {
    if ((op == Op::add || op == Op::multiply) && b < a) {
        std::swap(a, b);
    }
    const auto [entry, is_new] = known_.try_emplace({op, a, b}, operations_.size());
    if (is_new) {
        if (operations_.size() == max_operations) {
            throw InputError{"more than {} operations in a row", max_operations};
        }
        operations_.push_back({op, a, b});
    }
    return {Operand::Kind::operation, entry->second};
}

Operand Dataflow::read(unsigned address) const {
    const auto found = written_.find(address);
    return found != written_.end() ? found->second : Operand{Operand::Kind::storage, address};
}

Block Dataflow::finish() {
    for (const auto& [address, value] : written_) {
        if (value.kind == Operand::Kind::operation && !operations_[value.index].destination) {
            operations_[value.index].destination = address;
        } else if (value != Operand{Operand::Kind::storage, address}) {
            operations_.push_back({Op::select, value, value, address});  // A copy.
        }
    }
    Block block = rearranged(operations_, live_operations(operations_));
    operations_.clear();
    known_.clear();
    written_.clear();
    ++generation_;
    return block;
}

Block rearranged(const Block& block, const std::vector<unsigned>& order) {
    std::vector<unsigned> position(block.size());
    Block result;
    for (const unsigned index : order) {
        position[index] = static_cast<unsigned>(result.size());
        Operation& operation = result.emplace_back(block[index]);
        for (Operand* operand : {&operation.a, &operation.b}) {
            if (operand->kind == Operand::Kind::operation) {
                operand->index = position[operand->index];
            }
        }
    }
    return result;
}

}  // namespace pqvp::microcode
