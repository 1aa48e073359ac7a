#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "base/files.h"
#include "models/cpu/bit_operations.h"
#include "platform/analysis/leak/propagation.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using models::Op;
using testing::HasSubstr;

Outcome run_leaky(const std::string& choice) {
    return run_pqvp({"leak", build_dir() / "tests/platform/leak/leaky.elf"}, {.input = choice});
}

/// Such as "leaky.c:12", for the line with this comment.
std::string line_of(const std::string& comment) {
    const std::string source = read_file(source_dir() / "tests/platform/leak/leaky.c", 1 << 16);
    const std::string before = source.substr(0, source.find("/* " + comment + " */"));
    return "leaky.c:" + std::to_string(std::ranges::count(before, '\n') + 1) + "\n";
}

void expect_leak(const std::string& choice, const std::string& subject, const std::string& place) {
    const Outcome outcome = run_leaky(choice);
    ASSERT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.text("/leaks/0/subject"), HasSubstr(subject));
    EXPECT_THAT(outcome.out, HasSubstr(place));
}

TEST(Leak, FindsWhatWasPlanted) {
    expect_leak("e", "a branch", line_of("early exit"));
    expect_leak("t", "the address of a load", line_of("table index"));
    expect_leak("l", "dma.channel[3].length", line_of("copy"));
    expect_leak("d", "a descriptor", "secret_descriptor");
    expect_leak("a", "keccak.input_length", "keccak.c:");
}

TEST(Leak, FollowsSecretsThroughDmaAndAccelerators) {
    expect_leak("c", "the address of a load", line_of("table index"));
    expect_leak("h", "the address of a load", line_of("table index"));
}

TEST(Leak, FollowsSecretsThroughAtomics) {
    expect_leak("w", "the address of a load", line_of("table index"));
    expect_leak("k", "the address of a load", line_of("table index"));
}

TEST(Leak, FollowsSecretsThroughTheExtensions) {
    expect_leak("b", "the address of a load", line_of("table index"));
    expect_leak("E", "the address of a load", line_of("table index"));
    EXPECT_EQ(run_leaky("B").status, 0);
}

TEST(Leak, FindsADivisionOfOrByASecret) {
    expect_leak("q", "an operand of a division", line_of("quotient"));
    expect_leak("Q", "an operand of a division", line_of("quotient"));
    expect_leak("r", "an operand of a division", line_of("remainder"));
    EXPECT_EQ(run_leaky("q").text("/leaks/0/kind"), "division");
}

TEST(Leak, KeepsASecretAcrossARefusedCommand) {
    expect_leak("K", "the address of a load", line_of("table index"));
    expect_leak("S", "the address of a load", line_of("table index"));
}

void expect_no_pass(const Outcome& outcome, const std::string& reason) {
    EXPECT_EQ(outcome.status, 125) << outcome;
    EXPECT_THAT(outcome.text("/message"), HasSubstr(reason));
    EXPECT_EQ(outcome.out, "");
}

TEST(Leak, NeverPassesAConstKey) {
    expect_no_pass(run_leaky("f"), "is const");
    expect_leak("F", "the address of a load", line_of("table index"));
}

TEST(Leak, NeverPassesWithoutASecretToFollow) {
    expect_no_pass(run_leaky("0"), "marked no secret");
    expect_no_pass(run_leaky("u"), "never read what it marked");
}

TEST(Leak, NeverPassesAnOperationThatWasNotFollowed) {
    const std::string elf = build_dir() / "tests/platform/leak/unmarked_coins.elf";
    expect_no_pass(run_pqvp({"leak", "mlkem512", "--firmware", elf}), "keygen was not followed");
}

TEST(Leak, PassesSoundCode) {
    const Outcome outcome = run_leaky("s");
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.number("/secret_bytes"), 32);
    EXPECT_THAT(outcome.err, HasSubstr(" secret reads with the rules of constant time"));
}

TEST(Leak, NamesAMarkOutsideMemory) {
    EXPECT_THAT(run_leaky("m").err, HasSubstr("are not in memory"));
}

std::uint32_t compute(Op op, std::uint32_t a, std::uint32_t b) {
    const auto signed_a = static_cast<std::int32_t>(a);
    switch (op) {
        case Op::add: return a + b;
        case Op::sub: return a - b;
        case Op::and_: return a & b;
        case Op::or_: return a | b;
        case Op::sll: return a << b % 32;
        case Op::srl: return a >> b % 32;
        case Op::sra: return signed_a >> b % 32;
        case Op::slt: return signed_a < static_cast<std::int32_t>(b) ? 1 : 0;
        case Op::sltu: return a < b ? 1 : 0;
        case Op::mul: return a * b;
        case Op::xor_: return a ^ b;
        default: return models::bit_operation(op, a, b, models::is_aes(op) ? 0 : b);
    }
}

TEST(Propagation, NoPublicBitOfAResultChangesWithTheSecret) {
    std::mt19937 generator{1};  // NOLINT(cert-msc*): a failure must repeat.
    const auto word = [&] { return static_cast<std::uint32_t>(generator()); };
    const auto few_bits = [&] {
        const std::uint32_t one = 1U << word() % 32;
        const std::uint32_t another = 1U << word() % 32;
        return word() % 3 == 0 ? 0 : one | another;
    };
    std::vector ops{Op::add, Op::sub, Op::and_, Op::or_,  Op::xor_, Op::sll,
                    Op::srl, Op::sra, Op::slt,  Op::sltu, Op::mul};
    for (Op op = Op::rori; is_bit_operation(op); op = static_cast<Op>(static_cast<int>(op) + 1)) {
        ops.push_back(op);
    }
    for (const Op op : ops) {
        for (int trial = 0; trial < 20'000; ++trial) {
            const platform::Tainted a{word(), few_bits()};
            const platform::Tainted b{trial % 2 == 0 ? word() : a.value, few_bits()};
            const std::uint32_t changed =
                compute(op, a.value, b.value) ^
                compute(op, a.value ^ (word() & a.taint), b.value ^ (word() & b.taint));
            ASSERT_EQ(changed & ~platform::result_taint(op, a, b), 0) << static_cast<int>(op);
        }
    }
}

}  // namespace
}  // namespace pqvp::test
