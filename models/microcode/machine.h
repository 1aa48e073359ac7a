#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace pqvp::microcode {

inline constexpr unsigned max_clusters = 2;

/// The like units of one cluster. All times are in steps.
struct Units {
    unsigned count;
    unsigned latency;      ///< From an issue to that of an instruction that needs the result.
    unsigned interval;     ///< From an issue to the next on the same thread of the same unit.
    unsigned threads = 1;  ///< They take turns, so the step of an issue decides its thread.
};

/// The arithmetic units, as they behave with a prime of some length.
struct Datapath {
    unsigned clusters = 1;
    unsigned transfer = 1;  ///< The steps for which an element holds a port of the data memory.
    Units multipliers;
    Units adders;
    unsigned select_latency;
    unsigned radix_bits;  ///< A product is a * b / 2^radix_bits.
};

enum class BitOrder { low_first, high_first };

/// A field processor with its parameters set: all that its model and the microcode tool know.
struct Machine {
    std::string name;
    std::uint32_t params;  ///< The content of the PARAMS register.
    unsigned registers;
    unsigned program_words;
    unsigned max_prime_bits;
    unsigned prime_low_ones;  ///< A prime must end in this many ones.
    unsigned scalar_bits;
    BitOrder scalar_order;
    std::function<Datapath(unsigned prime_bits)> datapath;
};

}  // namespace pqvp::microcode
