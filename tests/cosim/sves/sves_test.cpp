#include "cosim/golden/sves/sves.h"

#include <gmock/gmock.h>

#include <numeric>

#include "cosim/blocks/accelerator/block_rig.h"
#include "cosim/blocks/registry.h"
#include "cosim/blocks/sves/generator.h"
#include "cosim/golden/common/hashes.h"
#include "models/sves/cipher.h"
#include "platform/formats/vectors/registry.h"
#include "platform/studies/schemes/run.h"

namespace pqvp::cosim {
namespace {

namespace sves = golden::sves;
using golden::Values;
using regs::sves::Error;
using regs::sves::Opcode;

constexpr std::array all_flaws{
    SvesFlaw::flipped_bit,  SvesFlaw::unused_bit,     SvesFlaw::padding, SvesFlaw::last_trit,
    SvesFlaw::invalid_pair, SvesFlaw::wrong_blinding, SvesFlaw::noise};

/// A valid ees1499ep1 record whose blinding polynomial needs an eleventh hash.
struct LateRecord {
    static constexpr std::string_view ct_digest =
        "2AB1B9C9CE2F3BAF75A6CB331DADE8BE01A4934D29FC7CDC8E6DE50B73A36FA0";

    LateRecord() { std::iota(message.begin(), message.end(), 0); }

    golden::Drbg random{from_hex("A040F3790C071266FF165F2B5F7F83163ED2ABA450B8AC8B"
                                 "2768E702C9483B20A6D26A1523D161E3FFB8B5BC589B3AAC")
                            .value_or(Bytes{})};
    sves::Keys keys = sves::keygen(sves::sets[1], random);
    Bytes message = Bytes(32);
};

sves::Keys some_keys(const sves::Set& set) {
    golden::Drbg random = golden::Drbg::of_standard_seeds();
    return sves::keygen(set, random);
}

/// Ciphertexts under h = 0 whose only flaw is their weight, or that have none.
Bytes lopsided_ciphertext(const sves::Set& set, sves::Attempt::Outcome wanted) {
    for (Random random{1};;) {
        const auto [outcome, ct] = sves::encrypt(set, Bytes(set.packed_size()),
                                                 lopsided_sves_message(set), random.bytes(set.l));
        if (outcome == wanted) {
            return ct;
        }
    }
}

/// The scoreboard checks each command against the golden reference, and the RTL's cycles against
/// the model's.
class LoadedBlock {
public:
    LoadedBlock(bool rtl, std::uint32_t set_index, const sves::Keys& keys,
                unsigned index_hashes = 15)
        : set_index_{set_index}, rig_{setup(rtl, index_hashes)} {
        run(Opcode::load_public_key, keys.pk.size(), keys.pk);
        run(Opcode::load_private_key, keys.sk.size(), keys.sk);
    }

    Operation encrypt(ByteView b, ByteView message) {
        return run(Opcode::encrypt, message.size(), concat(b, message));
    }
    Operation decrypt(const Bytes& ct) { return run(Opcode::decrypt, ct.size(), ct); }

private:
    static BlockSetup setup(bool rtl, unsigned index_hashes) {
        BlockSetup setup{&find_accelerator("sves"), find_accelerator("sves").defaults(), rtl};
        setup.parameters.set("index_hashes", index_hashes);
        return setup;
    }

    Operation run(Opcode opcode, std::size_t length, const Bytes& input) {
        const Command command{
            {static_cast<std::uint32_t>(opcode), set_index_, static_cast<std::uint32_t>(length)}};
        Operation operation = rig_.run({.command = command, .input = input});
        EXPECT_FALSE(rig_.auditor().failure());
        return operation;
    }

    std::uint32_t set_index_;
    BlockRig rig_;
};

class SvesBlock : public testing::TestWithParam<bool> {
protected:
    Random random{1};
};

TEST_P(SvesBlock, EveryLengthRoundTripsWithinThePublishedCycles) {
    for (const std::uint32_t index : {0, 1}) {
        const sves::Set& set = sves::sets[index];
        LoadedBlock block{GetParam(), index, some_keys(set)};
        for (std::size_t length = 0; length <= set.max_message; ++length) {
            const Bytes message = random.bytes(length);
            const Operation encryption = block.encrypt(random.bytes(set.l), message);
            const Operation decryption = block.decrypt(encryption.output);
            ASSERT_EQ(decryption.output, concat(Bytes{static_cast<std::uint8_t>(length)}, message,
                                                Bytes(set.max_message - length)));
            ASSERT_LE(encryption.busy, 2292);
            ASSERT_LE(decryption.busy, 2801);
        }
        EXPECT_EQ(block.encrypt(Bytes(set.l), Bytes(set.max_message + 1)).error,
                  Error::bad_argument);
    }
}

TEST_P(SvesBlock, RejectsEveryFlawAlikeAndGivesNothing) {
    for (const std::uint32_t index : {0, 1}) {
        const sves::Set& set = sves::sets[index];
        sves::Keys keys = some_keys(set);
        std::vector<Operation> rejections;
        {
            LoadedBlock block{GetParam(), index, keys};
            for (const SvesFlaw flaw : all_flaws) {
                rejections.push_back(
                    block.decrypt(flawed_sves_ciphertext(set, keys.pk, flaw, random)));
            }
        }
        keys.pk = Bytes(set.packed_size());
        LoadedBlock block{GetParam(), index, keys};
        rejections.push_back(
            block.decrypt(lopsided_ciphertext(set, sves::Attempt::Outcome::low_weight)));
        for (const Operation& rejection : rejections) {
            EXPECT_EQ(rejection.error, Error::rejected);
            EXPECT_EQ(rejection.output, Bytes{});
            EXPECT_EQ(rejection.busy, rejections[0].busy);
        }
    }
}

class TenHashes : public testing::TestWithParam<bool> {};

TEST_P(TenHashes, AreTooFewForTheLateRecord) {
    LateRecord record;
    const Bytes b = record.random.draw(32);
    const Bytes ct = LoadedBlock{GetParam(), 1, record.keys}.encrypt(b, record.message).output;
    ASSERT_EQ(to_hex(golden::sha256(ct)), LateRecord::ct_digest);

    LoadedBlock block{GetParam(), 1, record.keys, 10};
    EXPECT_EQ(block.encrypt(b, record.message).error, Error::too_few_hashes);
    EXPECT_EQ(block.decrypt(ct).error, Error::rejected);
    EXPECT_EQ(block.encrypt(record.random.draw(32), record.message).error, Error::none);
}

std::string model_or_rtl(const testing::TestParamInfo<bool>& info) {
    return info.param ? "rtl" : "model";
}

INSTANTIATE_TEST_SUITE_P(Quick, SvesBlock, testing::Bool(), model_or_rtl);
INSTANTIATE_TEST_SUITE_P(Quick, TenHashes, testing::Values(false), model_or_rtl);
INSTANTIATE_TEST_SUITE_P(Nightly, TenHashes, testing::Values(true), model_or_rtl);

TEST(SvesModel, TenHashesFallShortAsOftenAsPredicted) {
    constexpr int trials = 40'000;
    const models::SvesCipher cipher{models::sves_sets[1], {10, 13}, some_keys(sves::sets[1]).pk};
    Random random{1};
    int short_ones = 0;
    for (int i = 0; i < trials; ++i) {
        short_ones += cipher.encrypt(random.bytes(32), {}).error == Error::too_few_hashes ? 1 : 0;
    }
    RecordProperty("short", short_ones);
    EXPECT_NEAR(short_ones, 0.0073 * trials, 51);  // Three standard deviations.
}

struct Firmware {
    std::uint32_t set_index;
    std::string mode;  ///< An implementation, or "rtl".
    std::size_t length_stride = 1;
};

/// Each call is repeated on the golden reference, which must give the same.
class SvesFirmware : public testing::TestWithParam<Firmware> {
protected:
    platform::RunResult run(const std::function<void()>& calls) {
        platform::SchemeRun job{scheme, GetParam().mode == "rtl" ? "hw" : GetParam().mode,
                                platform::load_board("virt")};
        if (GetParam().mode == "rtl") {
            job.options.rtl = {"sves"};
        }
        platform::RunResult result = platform::run_scheme(job, [&](cosim::Examiner& examiner) {
            firmware_ = examiner.firmware();
            calls();
            return Verdict{};
        });
        EXPECT_TRUE(result.verdict.passed()) << result.verdict.message;
        return result;
    }

    golden::Outputs call(std::string_view operation, const Values& inputs) {
        golden::Drbg same = drbg;
        golden::Outputs outputs = firmware_->call(scheme.operation(operation), inputs, drbg);
        EXPECT_EQ(outputs, scheme.operation(operation).golden(inputs, same));
        return outputs;
    }

    golden::Outputs decrypt(const Bytes& ct) {
        return call("decrypt", {golden::slice(keys.sk, 0, 2 * set.d),
                                golden::slice(keys.sk, 2 * set.d, 2 * set.d), keys.pk, ct});
    }

    const sves::Set& set = sves::sets[GetParam().set_index];
    const golden::Scheme& scheme = find_scheme(set.name);
    sves::Keys keys = some_keys(set);
    golden::Drbg drbg = golden::Drbg::of_standard_seeds();
    Random random{1};

private:
    golden::Implementation* firmware_ = nullptr;
};

TEST_P(SvesFirmware, RoundTripsUpToTheLongestMessage) {
    run([&] {
        for (std::size_t length = 0; length < set.max_message + GetParam().length_stride;
             length += GetParam().length_stride) {
            const Bytes message = random.bytes(std::min(length, set.max_message));
            const Values sent = call("encrypt", {keys.pk, message}).value_or(Values(2));
            ASSERT_EQ(decrypt(sent[1]), Values{message});
        }
        EXPECT_EQ(call("encrypt", {keys.pk, Bytes(set.max_message + 1)}), std::nullopt);
    });
}

TEST_P(SvesFirmware, RejectsEveryFlawInTheSameTime) {
    const platform::RunResult result = run([&] {
        for (const SvesFlaw flaw : all_flaws) {
            EXPECT_EQ(decrypt(flawed_sves_ciphertext(set, keys.pk, flaw, random)), std::nullopt);
        }
        const Bytes valid = sves::encrypt(set, keys.pk, {}, Bytes(set.l)).ct;
        const sves::Keys good_keys = keys;
        std::copy_n(keys.sk.begin(), 2, keys.sk.end() - 2);
        EXPECT_EQ(decrypt(valid), std::nullopt);
        keys = {good_keys.sk, Bytes(set.packed_size())};
        EXPECT_EQ(decrypt(lopsided_ciphertext(set, sves::Attempt::Outcome::low_weight)),
                  std::nullopt);
    });
    EXPECT_EQ(result.regions.at("decrypt").min, result.regions.at("decrypt").max);
}

TEST_P(SvesFirmware, DrawsANewBAfterAFailedWeightCheck) {
    int retries = 0;
    run([&] {
        for (int i = 0; i < 6; ++i) {
            const Bytes first_b = golden::Drbg{drbg}.draw(set.l);
            const Values sent =
                call("encrypt", {Bytes(set.packed_size()), lopsided_sves_message(set)})
                    .value_or(Values{first_b});
            retries += sent[0] != first_b ? 1 : 0;
        }
    });
    EXPECT_GT(retries, 0);
}

class LateFirmware : public SvesFirmware {};

TEST_P(LateFirmware, HasEnoughHashes) {
    const LateRecord record;
    keys = record.keys;
    drbg = record.random;
    run([&] {
        const Values sent = call("encrypt", {keys.pk, record.message}).value_or(Values(2));
        ASSERT_EQ(to_hex(golden::sha256(sent[1])), LateRecord::ct_digest);
        EXPECT_EQ(decrypt(sent[1]), Values{record.message});
    });
}

std::string firmware_name(const testing::TestParamInfo<Firmware>& info) {
    return sves::sets[info.param.set_index].name + ("_" + info.param.mode);
}

INSTANTIATE_TEST_SUITE_P(Quick, SvesFirmware,
                         testing::Values(Firmware{0, "sw", 15}, Firmware{1, "sw", 15},
                                         Firmware{1, "hw", 7}, Firmware{0, "rtl", 15}),
                         firmware_name);
INSTANTIATE_TEST_SUITE_P(Nightly, SvesFirmware,
                         testing::Values(Firmware{0, "sw"}, Firmware{1, "sw"}, Firmware{0, "hw"},
                                         Firmware{1, "rtl"}),
                         firmware_name);
INSTANTIATE_TEST_SUITE_P(Quick, LateFirmware,
                         testing::Values(Firmware{1, "sw"}, Firmware{1, "hw"}, Firmware{1, "rtl"}),
                         firmware_name);

}  // namespace
}  // namespace pqvp::cosim
