#include <gmock/gmock.h>

#include "tests/support/edited_rtl.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using testing::HasSubstr;

Outcome fuzz_with(const std::string& block, const std::vector<Edit>& edits) {
    const EditedRtl rtl{block, edits};
    return run_pqvp({"fuzz", block, "--count", "200", "--rtl-source", rtl.option()});
}

TEST(Fuzz, FindsDataLeftInAFlipFlop) {
    const Outcome outcome = fuzz_with("sha256", {{"sha2_compress.sv", "schedule_q <= '0;", ""}});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("leaves data in sha256\\..*schedule_q\n"));
}

TEST(Fuzz, FindsBugsInTheSignatureCommands) {
    const auto fuzz_walker = [](const std::string& before, const std::string& after) {
        const EditedRtl rtl{"sha256", {}};
        std::filesystem::copy(source_dir() / "rtl/hash_walker/hash_walker.sv", rtl.path());
        rtl.apply({"hash_walker.sv", before, after});
        return run_pqvp({"fuzz", "sha256", "--count", "1000", "--rtl-source", rtl.option()}).err;
    };
    const auto wrong_output = HasSubstr("but the golden reference has");
    EXPECT_THAT(fuzz_walker("ForsPrf = 8'd6", "ForsPrf = 8'd3"), wrong_output);
    EXPECT_THAT(fuzz_walker("index_q >> 1", "index_q >> 2"), wrong_output);
    EXPECT_THAT(fuzz_walker("secret_q  <= '0;", ""),
                testing::ContainsRegex("leaves data in sha256\\..*secret_q\n"));
}

TEST(Fuzz, FindsAWrongNonceOfExpand) {
    const Outcome outcome =
        fuzz_with("keccak", {{"keccak_seed.sv", "{column_q, row_q} :", "{row_q, column_q} :"}});
    EXPECT_THAT(outcome.err, HasSubstr("but the golden reference has"));
}

TEST(Fuzz, PassesAHashBlockWithoutTheSignatureCommands) {
    const Outcome outcome = run_pqvp({"fuzz", "sha256", "--set", "sha256.signatures=0"});
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(Fuzz, PassesNestedCallsOnTheRightOfANonblockingAssignment) {
    const Outcome outcome = fuzz_with(
        "aes", {{"aes_cipher.sv", "<= mixed ^", "<= cipher_round(block_o, last_round_o) ^"}});
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(Fuzz, FindsDataLeftInAMemory) {
    const Outcome outcome =
        fuzz_with("sort", {{"sort_core.sv", "if (wipe || (step && phase_q inside",
                            "if (!wipe && (step && phase_q inside"}});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("leaves data in sort."));
}

TEST(Fuzz, FindsDataLeftInTheDmaEngine) {
    const Outcome outcome = fuzz_with("dma", {{"dma_fifo.sv", "endmodule", R"(logic [63:0] last_q;
always_ff @(posedge clk_i) if (push_i) last_q <= push_data_i;
endmodule)"}});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("a finished transfer leaves data in .*last_q"));
}

TEST(Fuzz, FindsADmaEngineThatWouldStopItsClockTooEarly) {
    const Outcome outcome = fuzz_with("dma", {{"dma_channel.sv", "!= 0 || finished :", "!= 0 :"}});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.err, testing::HasSubstr("idle_o is high, but a channel needs the clock"));
}

TEST(Fuzz, TriesOtherPowerUpsAndSavesTheOneThatFails) {
    const ScratchDir folder;
    const EditedRtl rtl{"sha256", {{"sha256.sv", "endmodule", R"(logic [2:0] unreset_q;
always_ff @(posedge clk_i) if (s_axis_tkeep_i == 8'h55) unreset_q <= '0;
always_ff @(posedge clk_i) assert (unreset_q != 5);
endmodule)"}}};
    const auto run = [&](const std::vector<std::string>& words) {
        return run_pqvp(words, {.folder = folder.path()});
    };
    const Outcome outcome = run({"fuzz", "sha256", "--rtl-source", rtl.option()});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("at another power-up"));

    const Outcome again =
        run({"replay", std::filesystem::directory_iterator{folder.path()} -> path()});
    EXPECT_EQ(again.status, 1) << again;
    EXPECT_THAT(again.err, HasSubstr("Assertion failed"));
}

TEST(Fuzz, TakesAnOfferedBeatBackOnlyAfterAnAbort) {
    const Outcome outcome = fuzz_with("sha256", {{"sha256.sv", "endmodule", R"(
held: assert property (@(posedge clk_i) disable iff (!rst_ni || u_shell.aborted_q)
    s_axis_tvalid_i && !s_axis_tready_o |=> s_axis_tvalid_i && $stable(s_axis_tdata_i));
endmodule)"}});
    EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(Fuzz, AFinalBlockCountsInEveryCommand) {
    const EditedRtl rtl{"keccak", {{"keccak.sv", "endmodule", "final assert (0);\nendmodule"}}};
    for (std::vector<std::string> command :
         {std::vector<std::string>{"fuzz", "keccak", "--count", "3"}, {"cosim", "lightsaber"}}) {
        command.insert(command.end(), {"--rtl-source", rtl.option()});
        const Outcome outcome = run_pqvp(command);
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr("keccak (RTL), at the end: keccak.sv:"));
    }
}

}  // namespace
}  // namespace pqvp::test
