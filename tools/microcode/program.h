#pragma once

#include <gmpxx.h>

#include <map>
#include <string>
#include <vector>

#include "models/microcode/instruction.h"
#include "models/microcode/machine.h"
#include "tools/microcode/syntax.h"

namespace pqvp::microcode {

/// The values of the formulas' `parameter`s.
using Definitions = std::map<std::string, unsigned>;

/// A routine's first word, or a variable's first register.
struct Label {
    std::string name;
    unsigned address;
    unsigned size;
    bool is_public;  ///< Firmware may use it: a named routine, an input or an output.
};

/// Formulas, scheduled for one machine.
struct Program {
    Machine machine;
    mpz_class prime;
    std::vector<Instruction> instructions;
    std::vector<Label> routines;
    std::vector<Label> variables;
    unsigned first_constant = 0;
    std::vector<mpz_class> constants;
    unsigned temporaries = 0;

    [[nodiscard]] unsigned prime_bits() const {
        return static_cast<unsigned>(mpz_sizeinbase(prime.get_mpz_t(), 2));
    }
    [[nodiscard]] Datapath datapath() const { return machine.datapath(prime_bits()); }
};

inline constexpr unsigned max_public_routines = 8;

/// Throws InputError for a mistake in the formulas, or with the limit that they exceed.
Program compile(const Formulas& formulas, const Definitions& definitions, const Machine& machine);

}  // namespace pqvp::microcode
