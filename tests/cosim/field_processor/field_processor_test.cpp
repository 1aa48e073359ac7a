#include <gmock/gmock.h>

#include "base/files.h"
#include "cosim/blocks/accelerator/block_rig.h"
#include "cosim/blocks/registry.h"
#include "cosim/check/fuzzer.h"
#include "models/microcode/instruction.h"
#include "models/regs/field_processor_regs.h"
#include "tests/support/edited_rtl.h"

namespace pqvp::cosim {
namespace {

using microcode::encode;
using microcode::Instruction;
using microcode::Op;
using regs::field_processor::Arguments;
using regs::field_processor::Error;
using regs::field_processor::Opcode;
using testing::HasSubstr;

using Settings = std::map<std::string, unsigned>;

BlockSetup setup_of(std::string_view block, const Settings& settings, bool rtl = true) {
    const BlockType& type = find_accelerator(block);
    BlockSetup setup{&type, type.defaults(), rtl};
    for (const auto& [name, value] : settings) {
        setup.parameters.set(name, value);
    }
    return setup;
}

/// The first failure, or nothing.
std::string fuzz(const BlockSetup& setup, unsigned count) {
    BlockRig rig{setup};
    Fuzzer fuzzer{*setup.type, setup.parameters, 2};
    while (count-- > 0 && !rig.auditor().failure()) {
        fuzzer.follow(rig.run(fuzzer.next()));
    }
    return rig.auditor().failure().value_or("");
}

/// A block with the prime 2^bits - 1, whose operations are all checked.
class Loaded {
public:
    Loaded(const BlockSetup& setup, unsigned bits) : rig_{setup} {
        EXPECT_EQ(send({Opcode::prime, 0, bits}, Bytes(bits / 8, 0xff)).error, Error::none);
    }

    const Operation& send(const Arguments& arguments, const Bytes& input = {}) {
        const Operation& operation =
            rig_.run({.command = Command::from(arguments), .input = input});
        EXPECT_EQ(rig_.auditor().failure().value_or(""), "");
        return operation;
    }

    ErrorCode load(const std::vector<std::uint64_t>& words) {
        Bytes bytes(8 * words.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            store_little_endian(std::span{bytes}.subspan(8 * i, 8), words[i]);
        }
        return send({Opcode::microcode, 0, static_cast<unsigned>(words.size())}, bytes).error;
    }

    /// The steps from an instruction to one that needs its result.
    Cycles latency_of(Op op) {
        load({encode({op}), encode({op}), encode({Op::ret})});
        const Cycles both = send({Opcode::run, 0}).busy;
        return both - send({Opcode::run, 1}).busy;
    }

private:
    BlockRig rig_;
};

const std::uint64_t ret = encode({Op::ret});

std::uint64_t call(std::uint16_t target, std::uint16_t count) {
    return encode({.op = Op::call, .target = target, .count = count});
}

TEST(FieldProcessor, AnIllegalWordGivesAnErrorAndDropsTheProgram) {
    for (const char* name : {"hecc", "sike"}) {
        Loaded block{setup_of(name, {}), name[0] == 'h' ? 128U : 256U};
        const std::uint64_t shared = encode({.op = Op::add, .shared = true});
        for (const std::vector<std::uint64_t>& words :
             std::vector<std::vector<std::uint64_t>>{{0, ret},
                                                     {8, ret},
                                                     {~0UL, ret},
                                                     {ret | 1UL << 48},
                                                     {shared, ret},
                                                     {ret, call(0, 0), ret},
                                                     {call(0, 1), ret},
                                                     {ret, encode({Op::add})}}) {
            EXPECT_EQ(block.load({ret}), Error::none);
            EXPECT_EQ(block.load(words), Error::illegal_instruction);
            EXPECT_EQ(block.send({Opcode::run, 0}).error, Error::bad_state);
        }
    }
}

TEST(FieldProcessor, ARunThatWouldGoOnForEverEnds) {
    Loaded block{setup_of("hecc", {}), 128};
    block.load({encode({Op::next_bit}), call(0, 1), ret});
    EXPECT_EQ(block.send({Opcode::run, 0}).error, Error::too_deep);
    block.load({ret, call(0, 0xffff), ret, call(1, 0xffff), ret});
    EXPECT_EQ(block.send({Opcode::run, 3}).error, Error::too_long);
    EXPECT_EQ(block.send({Opcode::run, 1}).error, Error::none);
}

TEST(FieldProcessor, HeccHasThePublishedLatencies) {
    for (const auto& [width, product, sum] :
         {std::array{34U, 71U, 11U}, {68U, 69U, 9U}, {136U, 68U, 8U}}) {
        Loaded block{setup_of("hecc", {{"width", width}}, false), 128};
        EXPECT_EQ(block.latency_of(Op::multiply), product);
        EXPECT_EQ(block.latency_of(Op::add), sum);
    }
}

TEST(FieldProcessor, NarrowClustersAgreeWithTheirRtl) {
    EXPECT_EQ(
        fuzz(setup_of("hecc", {{"width", 34}, {"multipliers", 1}, {"adders", 1}, {"clusters", 2}}),
             500),
        "");
}

TEST(NightlyFieldProcessor, EveryShapeOfHeccAgreesWithItsRtl) {
    for (const Settings& settings : {Settings{{"width", 68}, {"clusters", 2}},
                                     {{"multipliers", 4}, {"adders", 3}, {"clusters", 2}},
                                     {{"width", 34}, {"multipliers", 3}, {"adders", 4}}}) {
        EXPECT_EQ(fuzz(setup_of("hecc", settings), 2000), "");
    }
}

TEST(NightlyFieldProcessor, EveryShapeOfSikeAgreesWithItsRtl) {
    for (const Settings& settings : {Settings{{"multipliers", 2}, {"bits", 768}},
                                     {{"multipliers", 4}, {"bits", 503}},
                                     {{"multipliers", 6}, {"bits", 503}, {"fios", 0}},
                                     {{"multipliers", 8}, {"bits", 434}}}) {
        EXPECT_EQ(fuzz(setup_of("sike", settings), 2000), "") << testing::PrintToString(settings);
    }
}

TEST(NightlyFieldProcessor, PlantedBugsAreCaught) {
    struct Bug {
        std::string block, file, good, bad, message;
    };
    for (const auto& [block, file, good, bad, message] :
         {Bug{"hecc", "hecc_cluster.sv", "swap ? b : a", "swap ? a : b", "output"},
          Bug{"sike", "sike.sv", "iterations + 7'd1", "iterations + 7'd2", "cycles"}}) {
        const test::EditedRtl copy{block, {{file, good, bad}}};
        BlockSetup setup = setup_of(block, {{"multipliers", 1}});
        setup.rtl_sources[block] = copy.path();
        EXPECT_THAT(fuzz(setup, 500), HasSubstr(message));
    }
}

}  // namespace
}  // namespace pqvp::cosim
