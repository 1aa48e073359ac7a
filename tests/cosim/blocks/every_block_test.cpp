// What must hold for each registered accelerator, as model and as RTL.
#include <gtest/gtest.h>

#include "cosim/blocks/registry.h"
#include "cosim/bridge/block_rig.h"
#include "cosim/check/fuzzer.h"
#include "models/regs/accelerator_regs.h"

namespace pqvp::cosim {
namespace {

class Block : public testing::TestWithParam<std::string> {
protected:
    const BlockType& type = find_accelerator(GetParam());
    BlockSetup setup{&type, type.defaults(), true};

    /// Stops early after `cycle_budget`, so that a block with long commands costs no more.
    void expect_agreement(unsigned count, Cycles cycle_budget) {
        BlockRig rig{setup};
        Fuzzer fuzzer{type, setup.parameters, 1};
        const Auditor::Totals& totals = rig.auditor().totals();
        while (totals.operations < count && totals.busy < cycle_budget) {
            fuzzer.follow(rig.run(fuzzer.next()));
            ASSERT_EQ(rig.auditor().failure().value_or(""), "");
        }
        EXPECT_GT(totals.stalled, 0);
        EXPECT_EQ(totals.busy, rig.auditor().predicted_cycles()) << "under stalls";
    }
};

using NightlyBlock = Block;

TEST_P(Block, ModelRtlAndGoldenAgreeOnRandomCommands) {
    expect_agreement(10'000, 1'500'000);
}

TEST_P(NightlyBlock, ModelRtlAndGoldenAgreeOnTenThousandCommands) {
    expect_agreement(10'000, never);
}

TEST_P(NightlyBlock, ModelAndRtlAgreeOnASlowerClock) {
    setup.parameters.set("clock_divider", 3);
    expect_agreement(2'000, 5'000'000);
}

TEST_P(Block, AnUnknownOpcodeIsRefusedInOneStep) {
    Request request{.command = {std::vector<std::uint32_t>(type.layout->argument_count)}};
    request.command.words[0] = 0x1'0000;
    BlockRig rig{setup};
    const Operation& operation = rig.run(request);
    EXPECT_EQ(rig.auditor().failure().value_or(""), "");
    EXPECT_EQ(operation.error, regs::accelerator::Error::bad_opcode);
    EXPECT_EQ(operation.busy, 1);
}

auto block_names() {
    std::vector<std::string> names;
    for (const BlockType& type : accelerators()) {
        names.push_back(type.name);
    }
    return testing::ValuesIn(names);
}

const auto by_name = [](const auto& test) { return test.param; };

INSTANTIATE_TEST_SUITE_P(Every, Block, block_names(), by_name);
INSTANTIATE_TEST_SUITE_P(Every, NightlyBlock, block_names(), by_name);

}  // namespace
}  // namespace pqvp::cosim
