// What must hold for each registered accelerator, as model and as RTL.
#include <gmock/gmock.h>

#include <filesystem>

#include "cosim/blocks/accelerator/block_rig.h"
#include "cosim/blocks/accelerator/power_up_trial.h"
#include "cosim/blocks/registry.h"
#include "cosim/check/fuzzer.h"
#include "cosim/check/replay_file.h"
#include "models/regs/accelerator_regs.h"
#include "tests/support/paths.h"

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
        EXPECT_EQ(rig.stress_port(1).value_or(""), "");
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

TEST(ClockDivider, SlowsModelAndRtlAlike) {
    const BlockType& type = find_accelerator("keccak");
    BlockSetup setup{&type, type.defaults(), true};
    setup.parameters.set("clock_divider", 3);
    BlockRig rig{setup};
    Fuzzer fuzzer{type, setup.parameters, 1};
    EXPECT_EQ(rig.run({.kind = Request::Kind::zeroize}).busy, 3);
    for (int count = 0; count < 1000; ++count) {
        fuzzer.follow(rig.run(fuzzer.next()));
    }
    EXPECT_EQ(rig.auditor().failure().value_or(""), "");
    EXPECT_EQ(rig.auditor().totals().busy, rig.auditor().predicted_cycles());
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

/// A model with one wrong bit in each beat that it gives.
class FlippedBit final : public models::BlockCore {
public:
    explicit FlippedBit(std::unique_ptr<models::BlockCore> model) : model_{std::move(model)} {}

    models::PortOutputs edge(Cycle now, const models::PortInputs& inputs) override {
        models::PortOutputs outputs = model_->edge(now, inputs);
        if (outputs.output) {
            outputs.output->data ^= 1;
        }
        return outputs;
    }
    [[nodiscard]] Cycle next_edge() const override { return model_->next_edge(); }
    std::uint32_t peek(std::uint32_t word, Cycle now) override { return model_->peek(word, now); }
    void reset() override { model_->reset(); }

private:
    std::unique_ptr<models::BlockCore> model_;
};

TEST_P(Block, ABugInTheModelIsCaughtAndReplays) {
    const test::ScratchDir folder;
    std::filesystem::current_path(folder.path());
    BlockType faulty = type;
    faulty.make_model = [&](const Parameters& parameters) {
        return std::make_unique<FlippedBit>(type.make_model(parameters));
    };
    const auto message = testing::ContainsRegex(
        type.name + R"( \(model\), operation .*, cycle [0-9]+: output word 0 is 0x)");

    BlockRig rig{{&faulty, setup.parameters}, true};
    Fuzzer fuzzer{type, setup.parameters, 1};
    for (int count = 0; count < 1000 && !rig.auditor().failure(); ++count) {
        fuzzer.follow(rig.run(fuzzer.next()));
    }
    ASSERT_THAT(rig.auditor().failure().value_or(""), message);

    ReplayReader reader{ReplayLines{std::filesystem::directory_iterator{folder.path()} -> path()},
                        [&](std::string_view) -> const BlockType& { return faulty; }};
    BlockRig again{reader.setup()};
    while (const std::optional<Request> request = reader.next()) {
        again.run(*request);
    }
    EXPECT_THAT(again.auditor().failure().value_or(""), message);
}

TEST_P(Block, LeavesNoDataBehindOnceItIsCleared) {
    unsigned twins = 0;
    for (unsigned number = 0; number < 6; ++number) {
        setup.seed = number;
        const PowerUpTrial trial = try_power_up(setup, number);
        EXPECT_EQ(trial.failure.value_or(""), "");
        twins += trial.compared_twins ? 1 : 0;
    }
    EXPECT_GE(twins, 3);
}

TEST_P(Block, RegistersBehaveAlikeInModelAndRtl) {
    RtlRun run;
    const auto model = make_core({&type, setup.parameters}, run);
    const auto rtl = make_core(setup, run);
    Random random{1};
    models::PortInputs inputs;
    for (Cycle now = 0; now < 20'000; ++now) {
        if (now % 3 == 0) {
            inputs.access = {
                .is_write = random.one_in(2),
                .offset = 4 * (random.one_in(2) ? random.between(3, 7) : random.between(0, 40)),
                .data = static_cast<std::uint32_t>(random.word()),
                .strobe = static_cast<std::uint8_t>(random.between(0, 15))};
            if (inputs.access->offset == regs::accelerator::offset::control &&
                !random.one_in(100)) {
                inputs.access->data &= ~regs::accelerator::field::control_zeroize.mask();
            }
        }
        const models::PortOutputs predicted = model->edge(now, inputs);
        const models::PortOutputs actual = rtl->edge(now, inputs);
        ASSERT_EQ(actual.reply, predicted.reply) << "cycle " << now;
        ASSERT_EQ(actual.irq, predicted.irq) << "cycle " << now;
        inputs.access.reset();
    }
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
