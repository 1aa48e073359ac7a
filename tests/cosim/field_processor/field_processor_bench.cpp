// The host time of the field processors' model, over that of a bare GMP loop that does the same
// field operations with no timing, no decoding and no loops.
#include <fmt/core.h>

#include <ctime>

#include "base/arithmetic.h"
#include "base/files.h"
#include "cosim/blocks/registry.h"
#include "cosim/check/bench.h"
#include "models/microcode/walker.h"
#include "models/regs/field_processor_regs.h"
#include "tools/microcode/program.h"
#include "tools/microcode/targets.h"

namespace {

using namespace pqvp;
using namespace pqvp::microcode;
using regs::field_processor::Arguments;
using regs::field_processor::Opcode;
using Element = std::array<mp_limb_t, 12>;

template <typename Work>
double cpu_seconds(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void bare_loop(const std::vector<Instruction>& operations, std::vector<Element>& registers,
               const mp_limb_t* prime, mp_size_t limbs) {
    std::array<mp_limb_t, 24> product{};
    std::array<mp_limb_t, 13> quotient{};
    for (const Instruction& operation : operations) {
        mp_limb_t* result = registers[operation.result].data();
        const mp_limb_t* a = registers[operation.a].data();
        const mp_limb_t* b = registers[operation.b].data();
        if (operation.op == Op::multiply) {
            mpn_mul_n(product.data(), a, b, limbs);
            mpn_tdiv_qr(quotient.data(), result, 0, product.data(), 2 * limbs, prime, limbs);
        } else if (operation.op == Op::add) {
            if (mpn_add_n(result, a, b, limbs) != 0 || mpn_cmp(result, prime, limbs) >= 0) {
                mpn_sub_n(result, result, prime, limbs);
            }
        } else if (operation.op == Op::subtract && mpn_sub_n(result, a, b, limbs) != 0) {
            mpn_add_n(result, result, prime, limbs);
        } else if (operation.op == Op::select) {
            mpn_copyi(result, a, limbs);
        }
    }
}

template <typename Word>
ByteView bytes_of(const Word* words, std::size_t count) {
    return {reinterpret_cast<const std::uint8_t*>(words), count * sizeof(Word)};
}

/// Prints a name, and the seconds of the model and of the bare loop, with tabs between.
void compare(const std::string& file, const Definitions& definitions, std::string_view routine) {
    const Formulas formulas =
        parse_formulas(file, read_text_file(PQVP_SOURCE_DIR "/" + file, Formulas::max_bytes));
    const cosim::BlockType& type = cosim::find_accelerator(formulas.machine);
    const Program program =
        compile(formulas, definitions, target_of(formulas).machine(type.defaults()));
    const unsigned entry = std::ranges::find(program.routines, routine, &Label::name)->address;
    const mp_limb_t* prime = mpz_limbs_read(program.prime.get_mpz_t());
    const unsigned limbs = ceil_div(program.prime_bits(), 64);

    const auto model = type.make_model(type.defaults());
    cosim::Bench bench{*type.layout, *model};
    bench.run(Arguments{Opcode::prime, 0, program.prime_bits()}, bytes_of(prime, limbs));
    std::vector<std::uint64_t> words;
    std::ranges::transform(program.instructions, std::back_inserter(words), encode);
    bench.run(Arguments{Opcode::microcode, 0, static_cast<unsigned>(words.size())},
              bytes_of(words.data(), words.size()));
    std::vector<Element> registers(program.machine.registers);
    for (unsigned address = 0; address < registers.size(); ++address) {
        mpn_random(registers[address].data(), limbs);
        registers[address][limbs - 1] %= prime[limbs - 1];
        bench.run(Arguments{Opcode::write, address, 1}, bytes_of(registers[address].data(), limbs));
    }

    std::vector<Instruction> operations;
    const Run run = walk_program(program.instructions, entry, program.datapath(),
                                 [&](const Instruction& next) { operations.push_back(next); });
    double modelled = 0;
    double bare = 0;
    while (bare < 0.3) {
        modelled += cpu_seconds([&] {
            if (bench.run(Arguments{Opcode::run, entry}, {}).busy < run.steps) {
                throw std::runtime_error{"the model did not run the program"};
            }
        });
        bare += cpu_seconds([&] { bare_loop(operations, registers, prime, limbs); });
    }
    fmt::print("{} model, {} bits\t{}\t{}\n", type.name, program.prime_bits(), modelled, bare);
}

}  // namespace

int main() try {
    const std::string sike = "firmware/crypto/sike/sike.formulas";
    compare("firmware/crypto/kummer/kummer.formulas", {}, "ladder");
    compare(sike, {{"e2", 216}, {"e3", 137}, {"bits3", 217}}, "public3");
    compare(sike, {{"e2", 372}, {"e3", 239}, {"bits3", 378}}, "public3");
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
