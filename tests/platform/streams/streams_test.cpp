// The DMA engine and the accelerators on boards that are not `virt`, and with no fast way.
#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::ContainsRegex;

const std::string far_keccak = "[far]\ntype = 'keccak'\nbase = 0x1100_0000\nirq = 20\n";
const std::string sram = "[sram]\ntype = 'ram'\nbase = 0x3000_0000\nsize = 0x1000\n";

Outcome run_far_hash(const std::string& tables, std::vector<std::string> words = {}) {
    ScratchDir scratch;
    words.insert(words.begin(), {"run", build_dir() / "tests/platform/streams/far_hash.elf",
                                 "--board", scratch.write("b.toml", "format = 1\n" + tables)});
    return run_pqvp(words);
}

TEST(Streams, ReachAnyWindowAndAnyMemoryInTheSameCyclesEachWay) {
    std::uint64_t without_wait_states = 0;
    for (const unsigned wait_states : {0, 4}) {
        const std::string tables =
            far_keccak + sram + "wait_states = " + std::to_string(wait_states);
        const std::uint64_t cycles = run_far_hash(tables).number("/regions/encaps/total");
        EXPECT_GT(cycles, std::exchange(without_wait_states, cycles) + 100);

        for (const std::string option : {"--check", "--check-protocol", "--timing=loose",
                                         "--engine=interp", "--quantum=1", "--rtl=far"}) {
            const Outcome outcome = run_far_hash(tables, {option});
            EXPECT_EQ(outcome.status, 0) << outcome;
            EXPECT_EQ(outcome.out, "e643b681\n");  // As Python's hashlib gives it.
            EXPECT_EQ(outcome.number("/regions/encaps/total"), cycles) << option;
        }
    }
}

TEST(Streams, TheRtlEngineSaysWhatItCannotReach) {
    for (const auto& [tables, message] :
         {std::pair{far_keccak, "b.toml:2: .* not for the accelerator at 0x11000000"},
          {sram, "b.toml:2: .* cannot reach sram"}}) {
        for (const std::string rtl : {"dma", "all"}) {
            const Outcome outcome = run_far_hash(tables, {"--rtl", rtl});
            EXPECT_EQ(outcome.status, 125) << outcome;
            EXPECT_THAT(outcome.err, ContainsRegex(message));
        }
    }
}

class Family : public testing::TestWithParam<std::string> {};

TEST_P(Family, KeepsTheBaseProtocolAndItsCyclesWithAllFastWaysRefused) {
    const Outcome checked = run_pqvp({"kat", GetParam(), "--count", "1", "--check-protocol"});
    EXPECT_EQ(checked.status, 0) << checked;
    EXPECT_THAT(checked.err, testing::HasSubstr("transactions with the TLM-2.0 base protocol"));
    EXPECT_EQ(checked.number("/cycles"),
              run_pqvp({"kat", GetParam(), "--count", "1"}).number("/cycles"));
}

INSTANTIATE_TEST_SUITE_P(Streams, Family,
                         testing::Values("frodokem640shake", "kummer", "mldsa44", "mlkem768",
                                         "ntruhps2048509", "sntrup653", "r5nd1cca0d", "rsa2048",
                                         "lightsaber", "sikep434", "ees1087ep1", "kyber768card"));

}  // namespace
}  // namespace pqvp::test
