#include "cosim/blocks/registry.h"

#include <algorithm>

#include "base/names.h"
#include "models/accelerator/defaults.h"

namespace pqvp::cosim {

/// The build writes this, from the folders beside this file.
std::vector<BlockType> built_in_blocks();

namespace {

BlockType with_clock_divider(BlockType type) {
    const Parameters all = models::accelerator_defaults(type.name, type.parameters);
    type.parameters.assign(all.begin(), all.end());
    return type;
}

std::deque<BlockType>& registered() {
    static std::deque<BlockType> all = [] {
        std::deque<BlockType> types;
        std::ranges::transform(built_in_blocks(), std::back_inserter(types), with_clock_divider);
        std::ranges::sort(types, {},
                          [](const BlockType& type) { return type.layout->base_address; });
        return types;
    }();
    return all;
}

}  // namespace

const std::deque<BlockType>& accelerators() {
    return registered();
}

const BlockType& add_accelerator(BlockType type) {
    return registered().emplace_back(with_clock_divider(std::move(type)));
}

const BlockType& find_accelerator(std::string_view name) {
    return find_named(accelerators(), "accelerator", name);
}

}  // namespace pqvp::cosim
