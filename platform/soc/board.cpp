#include "platform/soc/board.h"

#include <algorithm>

#include "base/names.h"
#include "base/numbers.h"
#include "platform/soc/catalog.h"

namespace pqvp::platform {

bool Board::has(std::string_view block_name) const {
    return std::ranges::count(blocks, lower_case(block_name), &Parameters::block) != 0;
}

const Parameters& Board::block(std::string_view block_name) const {
    const CatalogEntry& entry = find_named(catalog(), "block", block_name);
    const auto found = std::ranges::find(blocks, entry.name, &Parameters::block);
    if (found == blocks.end()) {
        throw InputError{"the board '{}' has no {}", name, entry.name};
    }
    return *found;
}

void Board::set(std::string_view assignment) {
    const std::size_t dot = assignment.find('.');
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos || dot > equals) {
        throw InputError{"expected BLOCK.PARAM=VALUE, such as ram.size=0x100000"};
    }
    Parameters& parameters = blocks[&block(assignment.substr(0, dot)) - blocks.data()];
    parameters.set(assignment.substr(dot + 1, equals - dot - 1),
                   parse_number(assignment.substr(equals + 1)));
}

}  // namespace pqvp::platform
