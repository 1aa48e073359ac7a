#include "platform/studies/compare/pair.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/names.h"
#include "platform/soc/board.h"

namespace pqvp::platform {
namespace {

using MappedRegister = RegisterMap::Register;

/// The name of an array or a register file stands for all that is in it.
bool is_within(const MappedRegister& candidate, const std::string& name) {
    const std::string path = lower_case(candidate.name);
    return path == name || path.starts_with(name + '[') || path.starts_with(name + '.');
}

void exempt_by_name(Pair& pair, const std::string& name) {
    std::vector<std::string> known;
    bool is_found = false;
    for (const MappedRegister& candidate : pair.map.registers) {
        if (is_within(candidate, lower_case(name))) {
            is_found = true;
            for (unsigned byte = 0; byte < candidate.size; ++byte) {
                pair.exempt.insert(candidate.offset + byte);
            }
        }
        const std::string stem = candidate.name.substr(0, candidate.name.find('['));
        if (known.empty() || known.back() != stem) {
            known.push_back(stem);
        }
    }
    if (!is_found) {
        throw InputError{"`exempt`: {}", unknown_name("register", name, known)};
    }
}

}  // namespace

Pair::Pair(const Board& board, const Instance& instance) : name{instance.name} {
    const PairSetup& setup = instance.pair;
    const std::uint64_t size = instance.window() ? instance.window()->size : 0;
    try {
        if (setup.registers) {
            map = RegisterMap::read(*setup.registers);
        }
        for (const MappedRegister& mapped : map.registers) {
            if (mapped.offset + mapped.size > size) {
                throw InputError{"the register {}, at {:#x}, lies beyond its `size` of {:#x}",
                                 mapped.name, mapped.offset, size};
            }
        }
        if (!setup.registers && !setup.exempt_names.empty()) {
            throw InputError{"`exempt` takes offsets, and names only beside `registers`"};
        }
        for (const std::string& exempted : setup.exempt_names) {
            exempt_by_name(*this, exempted);
        }
        for (const std::uint64_t offset : setup.exempt_offsets) {
            if (offset >= size || offset % 4 != 0) {
                throw InputError{"`exempt`: {:#x} is not the offset of a word in its {:#x} bytes",
                                 offset, size};
            }
            exempt.insert({offset, offset + 1, offset + 2, offset + 3});
        }
    } catch (const InputError& error) {
        throw board.error_at(instance, name + ": " + error.what());
    }
}

std::string Pair::name_at(std::uint32_t offset, bool is_write) const {
    const MappedRegister* found = map.at(offset, is_write);
    return found == nullptr ? fmt::format("{}+{:#x}", name, offset)
           : found->offset == offset
               ? fmt::format("{}.{}", name, found->name)
               : fmt::format("{}.{}+{}", name, found->name, offset - found->offset);
}

std::uint32_t Pair::ignored_at(std::uint32_t offset) const {
    const MappedRegister* found = map.at(offset, false);
    if (found == nullptr) {
        return 0;
    }
    std::uint32_t bits = 0;
    for (const RegisterMap::Field& field : found->fields) {
        bits |= field.ignored << field.low;
    }
    return bits >> 8 * (offset - found->offset);
}

}  // namespace pqvp::platform
