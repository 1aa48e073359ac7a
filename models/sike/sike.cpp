#include "models/sike/sike.h"

#include "base/arithmetic.h"

namespace pqvp::models {
namespace {

constexpr unsigned digit_bits = 24;

// The lowest digits of p + 1 are zero for every SIKE prime, so their cells need no multiplier.
constexpr unsigned zero_digits = 9;

// Read the registers, choose the addends, add, and correct by p.
constexpr unsigned adder_stages = 4;

microcode::Datapath datapath_of(unsigned multipliers, bool fios, unsigned prime_bits) {
    const unsigned digits = ceil_div(prime_bits, digit_bits);
    // CIOS alternates product and reduction. FIOS reduces one step behind the product.
    const unsigned iterations = fios ? digits + 1 : 2 * digits;
    const unsigned occupied = 1 + iterations;  // The first step loads the factors.
    return {
        // The adder resolves a product's carries, and reduces it below p.
        .multipliers = {.count = multipliers,
                        .latency = occupied + adder_stages,
                        .interval = occupied},
        .adders = {.count = 1, .latency = adder_stages, .interval = 1},
        .select_latency = adder_stages,
        .radix_bits = digits * digit_bits,
    };
}

}  // namespace

std::vector<Parameter> sike_parameters() {
    return {
        {"multipliers", 4, 1, 8, "systolic Montgomery multipliers"},
        {"bits", 751, 434, 768, "bits of the largest prime"},
        {"fios", 1, 0, 1, "1 for the FIOS schedule; 0 for CIOS, with one product in a cell"},
    };
}

microcode::Machine sike_machine(const Parameters& parameters) {
    const unsigned multipliers = parameters.get("multipliers");
    const bool fios = parameters.get<bool>("fios");
    return {
        .name = "sike",
        .params = parameters.get("bits") | multipliers << 16 | parameters.get("fios") << 24,
        .registers = 256,
        .program_words = 8192,
        .max_prime_bits = parameters.get("bits"),
        .prime_low_ones = zero_digits * digit_bits,
        .scalar_bits = 384,
        .scalar_order = microcode::BitOrder::low_first,
        .datapath = [=](unsigned bits) { return datapath_of(multipliers, fios, bits); },
    };
}

}  // namespace pqvp::models
