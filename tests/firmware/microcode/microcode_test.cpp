#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "base/files.h"
#include "cosim/golden/common/ntl.h"
#include "cosim/golden/sike/curve.h"
#include "models/microcode/walker.h"
#include "tests/support/program.h"
#include "tools/microcode/image.h"
#include "tools/microcode/listing.h"
#include "tools/microcode/strategy.h"
#include "tools/microcode/targets.h"

namespace pqvp::microcode {
namespace {

using test::run_pqvp;
using testing::HasSubstr;

constexpr long prime = 1'000'003;
constexpr std::string_view head = "machine hecc\nprime 1000003\ninput x[4]\noutput y[4]\n";

Program compile_text(const std::string& text, unsigned clusters = 1) {
    const Formulas formulas = parse_formulas("f", text);
    Parameters parameters = target_of(formulas).defaults();
    if (clusters != 1) {
        parameters.set("clusters", clusters);
    }
    return compile(formulas, {}, target_of(formulas).machine(parameters));
}

std::string error_of(const std::string& text) try {
    compile_text(text);
    return "no error";
} catch (const InputError& error) {
    return error.what();
}

std::string error_in_routine(const std::string& body) {
    return error_of(fmt::format("{}routine r {{\n{}\n}}", head, body));
}

std::string repeated(std::string_view text, unsigned count) {
    std::string all;
    while (count-- > 0) {
        all += text;
    }
    return all;
}

/// Runs the last routine from x to y, with the swap flag clear.
std::array<long, 4> outputs_of(const Program& program, const std::array<long, 4>& inputs) {
    std::array<std::array<long, 256>, 2> memory{};
    for (auto& cluster : memory) {
        std::ranges::copy(inputs, cluster.begin());
        std::ranges::transform(program.constants, cluster.begin() + program.first_constant,
                               [](const mpz_class& constant) { return constant.get_si(); });
    }
    const long unit = NTL::PowerMod((prime + 1) / 2, program.datapath().radix_bits, prime);
    walk_program(program.instructions, program.routines.back().address, program.datapath(),
                 [&](const Instruction& step) {
                     const long a = memory[step.cluster][step.a];
                     const long b = memory[step.cluster][step.b];
                     const long result = step.op == Op::add        ? a + b
                                         : step.op == Op::subtract ? a + prime - b
                                         : step.op == Op::multiply ? a * b * unit
                                                                   : a;
                     memory[step.cluster][step.result] = result % prime;
                     memory[step.cluster ^ (step.shared ? 1 : 0)][step.result] = result % prime;
                 });
    return {memory[0][4], memory[0][5], memory[0][6], memory[0][7]};
}

struct Term {
    std::string text;
    std::function<long(const std::array<long, 4>&)> value;
};

Term random_term(std::mt19937& random, std::size_t depth) {  // NOLINT(misc-no-recursion)
    const auto number = static_cast<long>(random() % 12);
    if (depth == 0 && random() % 4 == 0) {
        return {std::to_string(number), [=](const auto&) { return number; }};
    }
    if (depth == 0) {
        return {fmt::format("r[{}]", number % 4), [=](const auto& r) { return r[number % 4]; }};
    }
    const Term a = random_term(random, depth - 1);
    const Term b = random_term(random, random() % depth);
    const char symbol = "+-*^"[random() % 4];
    return {
        fmt::format("({} {} {})", a.text, symbol, symbol == '^' ? std::to_string(number) : b.text),
        [=](const auto& r) {
            return symbol == '+'   ? NTL::AddMod(a.value(r), b.value(r), prime)
                   : symbol == '-' ? NTL::SubMod(a.value(r), b.value(r), prime)
                   : symbol == '*' ? NTL::MulMod(a.value(r), b.value(r), prime)
                                   : NTL::PowerMod(a.value(r), number, prime);
        }};
}

// Assigning all registers at once makes copies, swaps and values that are still needed.
TEST(Microcode, RandomFormulasComputeWhatTheySay) {
    std::mt19937 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    for (unsigned round = 0; round < 60; ++round) {
        std::array<Term, 4> terms;
        for (Term& term : terms) {
            term = random_term(random, random() % 4);
        }
        const std::string text = fmt::format(
            "{}register r[4]\nroutine main {{\nr = x\nrepeat 3 {{ r = [{}, {}, {}, {}] }}\ny = "
            "r\n}}",
            head, terms[0].text, terms[1].text, terms[2].text, terms[3].text);

        const std::array<long, 4> inputs{2, prime - 1, 31'337, 0};
        std::array<long, 4> r = inputs;
        for (int i = 0; i < 3; ++i) {
            r = {terms[0].value(r), terms[1].value(r), terms[2].value(r), terms[3].value(r)};
        }
        ASSERT_EQ(outputs_of(compile_text(text, 1 + round % 2), inputs), r) << text;
    }
}

TEST(Microcode, AKummerStepHasTwentyFiveProducts) {
    const auto path = test::source_dir() / "firmware/crypto/kummer/kummer.formulas";
    const Program program = compile_text(read_text_file(path, Formulas::max_bytes));
    const Usage ladder =
        usage_of(program, *std::ranges::find(program.routines, "ladder", &Label::name));
    EXPECT_EQ(ladder.products, 256 * 25);
    EXPECT_EQ(ladder.sums, 256 * 32);
}

TEST(Microcode, StrategiesFollowTheCosts) {
    EXPECT_EQ(optimal_strategy(8, 1, 1).cost, 24);  // A balanced tree: n log n.
    EXPECT_EQ(optimal_strategy(8, 1000, 1).splits[8], 1);
    EXPECT_EQ(optimal_strategy(8, 1, 1000).splits[8], 7);
}

TEST(Microcode, AProgramThatDoesNotFitIsRefusedWithTheLimit) {
    EXPECT_THAT(error_in_routine("y = x^(2^200 - 1)"), HasSubstr("words, and hecc holds 512"));
    EXPECT_THAT(error_of(fmt::format("{}register r[57]", head)),
                HasSubstr("f:5: the variables need 65 registers, and hecc has 64"));
    EXPECT_THAT(error_of(fmt::format("{}register r[55]\nroutine m {{ y = x^5 }}", head)),
                HasSubstr("temporaries), and hecc has 64"));
    EXPECT_THAT(error_of("machine hecc\nprime 2^521 - 1"), HasSubstr("takes at most 128"));
    EXPECT_THAT(error_of("machine sike\nprime 2^127 - 1"), HasSubstr("multiple of 2^216"));
    EXPECT_THAT(error_in_routine(repeated("repeat 2 {", 5) + "y = x}}}}}"),
                HasSubstr("more than 4 deep"));
    EXPECT_THAT(error_in_routine("repeat 60000 { repeat 60000 { next_bit } }"),
                HasSubstr("more than 1048576 instructions"));
}

TEST(Microcode, MistakesAreNamedWithTheirLine) {
    EXPECT_THAT(error_of(""), HasSubstr("f:1: formulas begin with 'machine"));
    EXPECT_THAT(error_of("machine heck"), HasSubstr("'hecc'"));
    EXPECT_THAT(error_of("machine hecc\nprime 15"), HasSubstr("f:2: this is not an odd prime"));
    EXPECT_THAT(error_of("machine hecc\nparameter n"), HasSubstr("--define n=N"));
    EXPECT_THAT(error_of(fmt::format("{}c = x", head)), HasSubstr("f:5: outside a routine"));
    for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
             {"y = z", "f:6: 'z' has no value here"},
             {"y = x +", "f:6: expected a value, not the end of the line"},
             {"y = x $ 2", "f:6: unexpected character '$'"},
             {"y = x[4]", "the index must be a whole number from 0 to 3"},
             {"y = x + [1, 2]", "lists of 4 and 2 items"},
             {"y = 1 / x", "x^(p - 2) inverts x"},
             {"y = x / p", "a multiple of the prime"},
             {"x = y", "an output cannot be read"},
             {"t = x\nnext_bit\ny = t", "f:8: a value is used across"},
             {"n = 1\nrepeat 2 { n = n + 1 }", "f:7: a loop changes 'n'"},
             {"y = x * 9^9^9", "more than 4096 bits"},
             {"y = " + repeated("(", 100'000), "nested more than 200 deep"},
             {"y = x" + repeated("+x", 100'000), "nested more than 200 deep"},
             {"t = 1\n" + repeated("t = [t, t]\n", 60), "more than 512 parts"},
         }) {
        EXPECT_THAT(error_in_routine(body), HasSubstr(message));
    }
    EXPECT_THAT(error_of("machine hecc\nfunction f(a) { return f(a) }\nc = f(1)"),
                HasSubstr("nest more than 500 deep"));
}

TEST(Microcode, AnImageGivesItsSourceBack) {
    const std::string text = fmt::format("{}parameter n\nroutine r {{ y = x^n }}", head);
    const Source source{parse_formulas("f", text), {{"n", 5}}};
    const Target& target = target_of(source.formulas);
    const Machine machine = target.machine(target.defaults());
    Bytes image = image_of(compile(source.formulas, source.definitions, machine), source);

    const auto [back, params] = read_image("f", image);
    EXPECT_EQ(params, machine.params);
    EXPECT_EQ(image_of(compile(back.formulas, back.definitions, machine), back), image);
    image.resize(70);
    EXPECT_THROW(read_image("f", image), InputError);
}

TEST(MicrocodeCommand, ListsTheProgramOfAFileAsPeopleSaveIt) {
    test::ScratchDir scratch;
    const auto clean = run_pqvp({"microcode", scratch.write("a",
                                                            "machine hecc\nprime 7\nregister r\n"
                                                            "routine m { r = r*r + r }\n")});
    EXPECT_THAT(clean.out, HasSubstr("000000000103  t0 = r * r\n"));
    EXPECT_THAT(clean.out, HasSubstr("multipliers  adders"));
    EXPECT_EQ(clean.number("/routines/m/steps"), 68 + 8 + 1);

    const auto saved = scratch.write("b",
                                     "\xef\xbb\xbf# Tïtle\r\n\r\nmachine HECC\r\n\tprime 7 \r\n"
                                     "register r\r\nroutine m {\r\nr = r*r + r\r\n}");
    EXPECT_EQ(run_pqvp({"microcode", saved}).out, clean.out);
}

TEST(MicrocodeCommand, LeavesNoHeaderAfterAnError) {
    test::ScratchDir scratch;
    const auto outcome = run_pqvp(
        {"microcode", scratch.write("a", "machine hecc\nprime 8"), "--header", scratch / "a.h"});
    EXPECT_EQ(outcome.status, 125);
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.h"));
}

TEST(MicrocodeCommand, AUsersEllipticLadderAgreesWithChordAndTangent) {
    using namespace golden::sike;
    const QuadraticField field{NTL::power2_ZZ(128) - 173, 0, -1};
    Curve curve{.a2 = Element{486662}, .a4 = Element{1}};
    curve.twist = curve.cubic(Element{9});
    const auto scalar = golden::from_little_endian(*from_hex("1132547698BADCFEEFCDAB8967452381"));
    const Point product = curve.multiply(scalar, Coordinates{Element{9}, Element{1}});
    Bytes expected = golden::to_little_endian(rep(ConstTerm(rep(product.value().x))), 16);
    std::reverse(expected.begin(), expected.end());

    const std::string elf = test::build_dir() / "firmware/x_ladder.elf";
    EXPECT_EQ(run_pqvp({"run", elf, "--check", "--rtl", "hecc"}).out, to_hex(expected) + "\n");
    EXPECT_EQ(run_pqvp({"run", elf, "--set", "hecc.clusters=2"}).out, to_hex(expected) + "\n");
}

}  // namespace
}  // namespace pqvp::microcode
