#include <gmock/gmock.h>

#include <sstream>

#include "base/files.h"
#include "base/names.h"
#include "cosim/blocks/accelerator/block_rig.h"
#include "cosim/blocks/registry.h"
#include "cosim/golden/common/hashes.h"
#include "models/regs/aes_regs.h"
#include "models/regs/keccak_regs.h"
#include "models/regs/sha256_regs.h"
#include "tests/support/program.h"

namespace pqvp::cosim {
namespace {

using regs::keccak::Mode;
using Record = std::map<std::string, std::string>;

Bytes hex(std::string_view text) {
    return from_hex(text).value_or(Bytes{});
}

std::vector<Record> read_cavp(const std::filesystem::path& path) {
    std::vector<Record> records(1);
    std::istringstream lines{read_text_file(path, 1 << 20) + "\n\n"};
    for (std::string line; std::getline(lines, line);) {
        std::string name;
        std::string value;
        if (line.empty() && !records.back().empty()) {
            records.emplace_back();
        } else if (!line.starts_with('#') && !line.starts_with('[') &&
                   std::istringstream{line} >> name >> value >> value) {
            records.back()[name] = value;
        }
    }
    records.pop_back();
    return records;
}

class Symmetric : public testing::TestWithParam<bool> {
protected:
    static BlockSetup setup(std::string_view block) {
        return {&find_accelerator(block), find_accelerator(block).defaults(), GetParam()};
    }

    static Bytes run(BlockRig& rig, const auto& arguments, const Bytes& input) {
        return rig.run({.command = Command::from(arguments), .input = input}).output;
    }

    static void expect_digest(BlockRig& rig, const Bytes& message, const Bytes& digest) {
        const regs::sha256::Arguments arguments{
            .input_length = static_cast<std::uint32_t>(message.size()),
            .output_length = static_cast<std::uint32_t>(digest.size())};
        EXPECT_EQ(run(rig, arguments, message), digest);
    }

    /// The first block of key stream is the cipher of the counter.
    void expect_cipher(const Bytes& key, const Bytes& plain, const Bytes& cipher) {
        using regs::aes::Arguments;
        using regs::aes::Opcode;
        run(aes, Arguments{Opcode::load_key, static_cast<std::uint32_t>(key.size())}, key);
        Bytes output;
        for (auto block = plain.begin(); block != plain.end(); block += 16) {
            output =
                concat(output, run(aes, Arguments{Opcode::keystream, 16}, {block, block + 16}));
        }
        EXPECT_EQ(output, cipher);
    }

    /// The output is squeezed in two parts.
    void expect_sponge(Mode mode, const Bytes& message, const Bytes& digest) {
        using regs::keccak::Arguments;
        using regs::keccak::Opcode;
        const auto size = static_cast<std::uint32_t>(digest.size());
        const Arguments first{Opcode::hash, mode, static_cast<std::uint32_t>(message.size()),
                              size / 3};
        const Bytes head = run(keccak, first, message);
        EXPECT_EQ(
            concat(head, run(keccak, Arguments{Opcode::resume, mode, 0, size - size / 3}, {})),
            digest);
    }

    /// SP 800-185, section 3.3.
    void expect_cshake(Mode mode, const Bytes& message, const std::string& name,
                       const Bytes& customization, const Bytes& digest) {
        const std::size_t rate = mode == Mode::cshake128 ? 168 : 136;
        Bytes prefix = concat(golden::left_encode(rate), golden::encode_string(to_bytes(name)),
                              golden::encode_string(customization));
        prefix.resize((prefix.size() + rate - 1) / rate * rate);
        expect_sponge(mode, concat(prefix, message), digest);
    }

    BlockRig keccak{setup("keccak")};
    BlockRig sha256{setup("sha256")};
    BlockRig sha512{setup("sha512")};
    BlockRig aes{setup("aes")};
};

TEST_P(Symmetric, GivesTheExamplesOfTheStandards) {
    expect_digest(sha256, to_bytes("abc"),
                  hex("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
    expect_digest(sha512, to_bytes("abc"),
                  hex("ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
                      "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"));
    const Bytes key = hex("000102030405060708090a0b0c0d0e0f");
    const Bytes plain = hex("00112233445566778899aabbccddeeff");
    expect_cipher(key, plain, hex("69c4e0d86a7b0430d8cdb78070b4c55a"));
    expect_cipher(concat(key, hex("101112131415161718191a1b1c1d1e1f")), plain,
                  hex("8ea2b7ca516745bfeafc49904b496089"));
}

TEST_P(Symmetric, GivesTheKeccakExamplesOfTheStandards) {
    expect_sponge(Mode::sha3_256, to_bytes("abc"),
                  hex("3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532"));
    expect_sponge(Mode::sha3_512, {}, hex("a69f73cca23a9ac5c8b567dc185a756e"));
    expect_sponge(Mode::shake128, {}, hex("7f9c2ba4e88f827d616045507605853e"));
    expect_sponge(Mode::shake256, {}, hex("46b9dd2b0ba88d13233b3feb743eeb24"));
    expect_cshake(Mode::cshake128, {0, 1, 2, 3}, "", to_bytes("Email Signature"),
                  hex("c1c36925b6409a04f1b504fcbca9d82b"));
    expect_cshake(Mode::cshake256, {0, 1, 2, 3}, "", to_bytes("Email Signature"),
                  hex("d008828e2b80ac9d2218ffee1d070c48"));
}

TEST_P(Symmetric, MatchesTheKeccakFiles) {
    const auto folder = test::shared_file("vectors/hash");
    if (!folder) {
        GTEST_SKIP() << "the official files are not here";
    }
    const auto records_of = [&](const std::string& name) {
        const std::vector<Record> records = read_cavp(*folder / (name + ".rsp"));
        EXPECT_GT(records.size(), 1) << name;
        return records;
    };
    for (const auto& [file, mode] :
         std::map<std::string, Mode>{{"SHA3_256ShortMsg", Mode::sha3_256},
                                     {"SHA3_512ShortMsg", Mode::sha3_512},
                                     {"SHAKE128ShortMsg", Mode::shake128},
                                     {"SHAKE128VariableOut", Mode::shake128},
                                     {"SHAKE256ShortMsg", Mode::shake256},
                                     {"SHAKE256VariableOut", Mode::shake256}}) {
        for (Record& record : records_of(file)) {
            expect_sponge(mode, record["Len"] == "0" ? Bytes{} : hex(record["Msg"]),
                          hex(record["MD"] + record["Output"]));
        }
    }
    for (const auto& [bits, mode] : {std::pair{"128", Mode::cshake128}, {"256", Mode::cshake256}}) {
        for (Record& record : records_of(fmt::format("cSHAKE{}Samples", bits))) {
            expect_cshake(mode, hex(record["Msg"]), "", hex(record["S"]), hex(record["Output"]));
        }
        for (Record& record : records_of(fmt::format("TupleHash{}Samples", bits))) {
            Bytes message;
            for (const std::string& element : split_list(record["Tuple"])) {
                message = concat(message, golden::encode_string(hex(element)));
            }
            const Bytes digest = hex(record["Output"]);
            expect_cshake(mode, concat(message, golden::right_encode(8 * digest.size())),
                          "TupleHash", hex(record["S"]), digest);
        }
    }
}

TEST_P(Symmetric, MatchesTheCavpFiles) {
    const auto folder = test::shared_file("vectors/hash");
    if (!folder) {
        GTEST_SKIP() << "the official files are not here";
    }
    int count = 0;
    for (const auto& [rig, file] :
         {std::pair{&sha256, "SHA256ShortMsg.rsp"}, {&sha512, "SHA512ShortMsg.rsp"}}) {
        for (Record& record : read_cavp(*folder / file)) {
            expect_digest(*rig, record["Len"] == "0" ? Bytes{} : hex(record["Msg"]),
                          hex(record["MD"]));
            ++count;
        }
    }
    for (const std::string kind : {"GFSbox", "KeySbox", "VarKey", "VarTxt", "MMT"}) {
        for (Record& record : read_cavp(*folder / ("ECB" + kind + "256.rsp"))) {
            expect_cipher(hex(record["KEY"]), hex(record["PLAINTEXT"]), hex(record["CIPHERTEXT"]));
            ++count;
        }
    }
    EXPECT_EQ(count, 65 + 129 + 2 * (5 + 16 + 256 + 128 + 10));
}

TEST_P(Symmetric, SoftwareAndDriversAgree) {
    std::vector<std::string> command{
        "run", test::build_dir() / "tests/firmware/symmetric/symmetric_firmware.elf", "--check"};
    if (GetParam()) {
        command.insert(command.end(), {"--rtl", "sha256,sha512,aes"});
    }
    const test::Outcome outcome = test::run_pqvp(command);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.number("/blocks/aes/checked"), 300);
}

INSTANTIATE_TEST_SUITE_P(ModelAndRtl, Symmetric, testing::Bool());

}  // namespace
}  // namespace pqvp::cosim
