#include "models/hecc/hecc.h"

#include "base/error.h"

namespace pqvp::models {
namespace {

// Whatever the width of the memory, the units compute on four digits of 34 bits.
constexpr unsigned digit_bits = 34;
constexpr unsigned digits = 4;
constexpr unsigned element_bits = digits * digit_bits;

// Three products share the three stages of a multiplier. For each digit of one factor, a product
// goes round them once for the quotient and once for each digit of the other. A last round
// subtracts the prime.
constexpr unsigned threads = 3;
constexpr unsigned rounds = digits * (1 + digits) + 1;
constexpr unsigned multiplier_entry = 1;

microcode::Datapath datapath_of(const Parameters& parameters) {
    const unsigned transfer = element_bits / parameters.get("width");
    // The words of the operands, a step for the memory to answer, and two to write a word back.
    const unsigned access = transfer + 1 + 2;
    return {
        .clusters = parameters.get("clusters"),
        .transfer = transfer,
        .multipliers = {.count = parameters.get("multipliers"),
                        .latency = access + multiplier_entry + rounds * threads,
                        .interval = rounds * threads,
                        .threads = threads},
        .adders = {.count = parameters.get("adders"),
                   .latency = access + digits,
                   .interval = digits},
        .select_latency = access,
        .radix_bits = element_bits,
    };
}

}  // namespace

std::vector<Parameter> hecc_parameters() {
    return {
        {"width", 136, 34, 136, "bits in a word of the data memory: 34, 68 or 136"},
        {"multipliers", 2, 1, 4, "hyper-threaded multipliers in each cluster"},
        {"adders", 2, 1, 4, "adder-subtracters in each cluster"},
        {"clusters", 1, 1, 2, "halves, each with its own units and data memory"},
    };
}

microcode::Machine hecc_machine(const Parameters& parameters) {
    const unsigned width = parameters.get("width");
    if (width % digit_bits != 0 || element_bits % width != 0) {
        throw InputError{"hecc.width must be 34, 68 or 136, not {}", width};
    }
    return {
        .name = "hecc",
        .params = width | parameters.get("multipliers") << 8 | parameters.get("adders") << 16 |
                  parameters.get("clusters") << 24,
        .registers = 64,
        .program_words = 512,
        .max_prime_bits = 128,
        .prime_low_ones = 1,
        .scalar_bits = 256,
        .scalar_order = microcode::BitOrder::high_first,
        .datapath = [datapath = datapath_of(parameters)](unsigned) { return datapath; },
    };
}

}  // namespace pqvp::models
