#include "cosim/blocks/registry.h"

#include <algorithm>

#include "base/names.h"

namespace pqvp::cosim {

/// The build writes this, from the folders beside this file.
std::vector<BlockType> built_in_blocks();

const std::vector<BlockType>& accelerators() {
    static const std::vector<BlockType> all = [] {
        std::vector<BlockType> types = built_in_blocks();
        for (BlockType& type : types) {
            type.parameters.push_back(
                {"clock_divider", 1, 1, 64, "CPU cycles in one cycle of the block"});
        }
        std::ranges::sort(types, {},
                          [](const BlockType& type) { return type.layout->base_address; });
        return types;
    }();
    return all;
}

const BlockType& find_accelerator(std::string_view name) {
    return find_named(accelerators(), "accelerator", name);
}

}  // namespace pqvp::cosim
