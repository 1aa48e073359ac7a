#pragma once

#include <cstddef>
#include <cstdint>

/// All that pqvp and a plug-in know of each other. It has only C types.
namespace pqvp::abi {

struct Pin {
    const char* name;
    unsigned width;
    bool is_input;
    void* value;
};

struct Instance {
    const Pin* pins;
    std::size_t pin_count;
    const char* failure;  ///< Null until an assertion fails or the design stops itself.

    void (*eval)(Instance*);
    bool (*open_wave)(Instance*, const char* path);
    void (*dump)(Instance*, std::uint64_t picoseconds);
    void (*close_wave)(Instance*);
    void (*destroy)(Instance*);
};

/// The one symbol that a plug-in exports.
using Create = Instance*();
inline constexpr const char* create_symbol = "pqvp_create";

}  // namespace pqvp::abi
