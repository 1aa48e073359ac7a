// What Kummer and SIKE promise beyond their known answers.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/files.h"
#include "cosim/golden/common/ntl.h"
#include "cosim/golden/kummer/surface.h"
#include "cosim/golden/sike/curve.h"
#include "tests/support/edited_rtl.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

using NTL::ZZ;
using testing::HasSubstr;
using Words = std::vector<std::string>;

Outcome kat(const std::string& scheme, const Words& options, const std::string& records = "") {
    ScratchDir scratch;
    Words arguments{"kat", scheme};
    if (!records.empty()) {
        arguments.push_back(scratch.write("records.req", records));
    }
    arguments.insert(arguments.end(), options.begin(), options.end());
    return run_pqvp(arguments);
}

Words settings(std::string_view block, const std::map<std::string, unsigned>& values) {
    Words options;
    for (const auto& [name, value] : values) {
        options.insert(options.end(), {"--set", fmt::format("{}.{}={}", block, name, value)});
    }
    return options;
}

Words with_rtl(Words options, const std::string& block) {
    options.insert(options.end(), {"--rtl", block});
    return options;
}

/// The value of the first line `name = ...`.
std::string field(const std::string& records, const std::string& name) {
    const std::size_t start = records.find(name + " = ") + name.size() + 3;
    return records.substr(start, records.find('\n', start) - start);
}

std::string hex(const ZZ& number, std::size_t size) {
    return to_hex(golden::to_little_endian(number, size));
}

ZZ big_endian(std::string_view digits) {
    Bytes bytes = from_hex(digits).value_or(Bytes{});
    std::reverse(bytes.begin(), bytes.end());
    return golden::from_little_endian(bytes);
}

// Kummer.

constexpr std::string_view generator =
    "481A934EA651B3AEE7C24920DCC3E01BDF367EE01898656430A6AB8ECD16B423"
    "1E441572053DAEC74DA24744385CB35D";
constexpr std::string_view order =
    "03FFFFFFFFFFFFFFFCCB2967DF38AD6B2D3D8036065EAB00B88CF4B47BF3FA43";

void expect_special_cases(const Words& options) {
    const ZZ p = NTL::power2_ZZ(127) - 1;
    const auto ratio = [&](long divisor) {
        return hex(MulMod(ZZ{11}, InvMod(p - divisor, p), p), 16);
    };
    const std::string identity = ratio(22) + ratio(19) + ratio(3);
    const std::string point{generator};

    std::string records;
    unsigned count = 0;
    const auto add = [&](const ZZ& scalar, const std::string& input,
                         const std::string& result = "") {
        records +=
            fmt::format("count = {}\nscalar = {}\npoint = {}\n{}\n", count++, hex(scalar, 32),
                        input, result.empty() ? "" : "result = " + result + "\n");
    };
    add(ZZ{0}, point, identity);
    add(big_endian(order), point, identity);
    add(ZZ{5}, identity, identity);
    add(ZZ{1}, point, point);
    add(NTL::power2_ZZ(256) - 1, point,
        "FACA68386E9DE16B30A6B49BD77E356FB751BF476745DAF4E612CE7988383776"
        "F105E4D90673D3D634292AE6F8F42401");
    const unsigned accepted = count;
    for (const ZZ& element :
         {ZZ{0}, ZZ{1}, p, p + golden::from_little_endian(*from_hex(point.substr(0, 32)))}) {
        add(ZZ{0}, hex(element, 16) + point.substr(32));
    }
    add(ZZ{3},
        "100724DD40C3A70447DDF6D4B79BB1609D92FF73B7AFC65A3050988BD79ACB74"
        "FE7EB2674FC0FFDBB23F19427B830E5A");

    // A refusal leaves its record without a result, so the answers are the questions.
    const Outcome outcome = kat("kummer", options, records);
    EXPECT_EQ(outcome.out, "# Kummer\n\n" + records) << outcome.err;
    EXPECT_EQ(outcome.number("/failed_records"), count - accepted);
}

struct Published {
    unsigned width;
    unsigned units;
    std::uint64_t cycles;

    [[nodiscard]] Words options() const {
        return settings("hecc", {{"width", width}, {"multipliers", units}, {"adders", units}});
    }
};

constexpr std::array<Published, 6> published{{{34, 1, 207'383},
                                              {68, 1, 185'615},
                                              {136, 1, 183'051},
                                              {34, 2, 203'543},
                                              {68, 2, 125'455},
                                              {136, 2, 115'211}}};

Words clustered() {
    return settings("hecc", {{"width", 34}, {"multipliers", 1}, {"adders", 1}, {"clusters", 2}});
}

TEST(Kummer, SpecialCasesHoldInEveryImplementation) {
    for (const Words& options : {Words{"--impl", "golden"}, Words{"--impl", "sw"}, Words{},
                                 with_rtl({}, "hecc"), clustered()}) {
        expect_special_cases(options);
    }
}

TEST(Kummer, TheLadderBeatsThePublishedCyclesWithAnyScalar) {
    const std::string expected = kat("kummer", {"--impl", "golden", "--count", "3"}).out;
    for (const Published& design : published) {
        const Outcome outcome =
            kat("kummer", design.options(), expected.substr(expected.find("count")));
        ASSERT_EQ(outcome.status, 0) << outcome;
        EXPECT_LE(outcome.number("/regions/ladder/max"), design.cycles);
        EXPECT_EQ(outcome.number("/regions/scalarmult/min"),
                  outcome.number("/regions/scalarmult/max"));
    }
}

TEST(NightlyKummer, EveryPublishedDesignAgreesWithItsRtl) {
    std::vector<Words> designs{clustered()};
    std::ranges::transform(published, std::back_inserter(designs), &Published::options);
    const auto official = shared_file("vectors/kummer/kummer.rsp");
    const std::string records = official ? read_text_file(*official, 1 << 20) : "";
    for (const Words& options : designs) {
        expect_special_cases(with_rtl(options, "hecc"));
        const Outcome rtl = kat("kummer", with_rtl(options, "hecc"), records);
        EXPECT_EQ(rtl.status, 0) << rtl;
        EXPECT_EQ(rtl.number("/cycles"), kat("kummer", options, records).number("/cycles"));
    }
}

TEST(NightlyKummer, TheRtlUsesTheSameAddressesForEveryScalar) {
    const EditedRtl rtl{"hecc", {{"hecc.sv", "module hecc", "module hecc_twin"}}};
    std::filesystem::copy(source_dir() / "tests/schemes/hecc_twins/hecc_twins.sv", rtl.path());
    rtl.apply({"hecc_twins.sv", "  hecc #", "  hecc_twin #"});
    rtl.apply({"hecc_twins.sv", "  hecc #", "  hecc_twin #"});
    rtl.apply({"hecc_twins.sv", "module hecc_twins", "module hecc"});
    const Words options{"--rtl-source", rtl.option()};
    const Outcome outcome = kat("kummer", options);
    EXPECT_EQ(outcome.status, 0) << outcome;

    // A select that saves a read gives the right values in the right time.
    rtl.apply({"hecc_cluster.sv", ": issue_i.a)",
               ": issue_i.op == OpSelect && issue_i.swap ? issue_i.b : issue_i.a)"});
    EXPECT_THAT(kat("kummer", options).err, HasSubstr("same_addresses"));
}

TEST(Kummer, BadParametersAreRefusedWithTheLimit) {
    EXPECT_THAT(kat("kummer", settings("hecc", {{"width", 102}})).err, HasSubstr("34, 68 or 136"));
    const Outcome outcome = kat("kummer", settings("hecc", {{"multipliers", 5}}));
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr("4"));
}

TEST(Kummer, DiffieHellmanAgrees) {
    for (const char* elf : {"firmware/kummer-hw.elf", "firmware/kummer-sw.elf"}) {
        EXPECT_EQ(run_pqvp({"run", build_dir() / elf}).out, "Kummer: self-test passed\n");
    }
}

TEST(Kummer, CantorsArithmeticGivesTheGeneratorItsOrder) {
    const golden::kummer::Surface surface;
    const auto line = [](std::string_view slope, std::string_view constant) {
        return NTL::ZZ_pX{NTL::INIT_MONO, 1, NTL::conv<NTL::ZZ_p>(big_endian(slope))} +
               NTL::conv<NTL::ZZ_p>(big_endian(constant));
    };
    const golden::kummer::Divisor divisor{
        NTL::ZZ_pX{NTL::INIT_MONO, 2} +
            line("7D5D9C3307E959BF27B8C76211D35E8A", "2703150F9C594E0CA7E8302F93079CE8"),
        line("444569AF177A9C1C721736D8F288C942", "7F26CFB225F42417316836CFF8AEFB11")};
    EXPECT_EQ(deg(surface.jacobian(1).multiply(big_endian(order), divisor).u), 0);
    EXPECT_EQ(surface.jacobian(1).multiply(big_endian(order) - 1, divisor).v, -divisor.v);
}

// SIKE.

TEST(Sike, VeluReproducesTheExampleOverSeventyOne) {
    using namespace golden::sike;
    const QuadraticField field{ZZ{71}, 2, -7};
    const auto w = [](long linear, long constant) {
        return QuadraticField::element(ZZ{constant}, ZZ{linear});
    };
    struct Party {
        long degree, steps, secret;
        Point p, q;
    };
    const Party alice{2, 3, 6, {{w(0, 53), w(0, 55)}}, {{w(0, 18), w(27, 44)}}};
    const Party bob{3, 2, 3, {{w(7, 20), w(31, 50)}}, {{w(21, 64), w(38, 13)}}};

    std::vector<Element> invariants;
    const auto walk = [&](Curve curve, const Party& own, Party& other) {
        Point kernel = curve.add(own.p, curve.multiply(ZZ{own.secret}, own.q));
        for (long left = own.steps - 1; left >= 0; --left) {
            const VeluIsogeny map{curve, curve.multiply(NTL::power_ZZ(own.degree, left), kernel)};
            for (Point* point : {&kernel, &other.p, &other.q}) {
                *point = map(*point);
            }
            curve = map.codomain();
            invariants.push_back(curve.j_invariant());
        }
        return curve;
    };

    const Curve start{.a4 = w(0, 1)};
    Party bob_at_alice = bob;
    Party alice_at_bob = alice;
    const Curve of_alice = walk(start, alice, bob_at_alice);
    const Curve of_bob = walk(start, bob, alice_at_bob);
    EXPECT_EQ(std::pair(of_alice.a4, of_alice.a6), std::pair(w(0, 22), w(0, 35)));
    EXPECT_EQ(std::pair(of_bob.a4, of_bob.a6), std::pair(w(0, 63), w(55, 16)));
    EXPECT_EQ(bob_at_alice.p, (Coordinates{w(62, 61), w(22, 66)}));
    EXPECT_EQ(alice_at_bob.q, (Coordinates{w(63, 19), w(7, 49)}));

    Party nobody{};
    for (const Curve& shared :
         {walk(of_bob, alice_at_bob, nobody), walk(of_alice, bob_at_alice, nobody)}) {
        EXPECT_EQ(std::pair(shared.a4, shared.a6), std::pair(w(21, 14), w(57, 21)));
    }
    EXPECT_THAT(invariants, testing::ElementsAre(24, 17, 40, 48, 17, 41, 66, 41, 66, 41));
}

/// Encapsulation refuses keys that are not sound; decapsulation rejects them as any other.
void expect_rule_for_bad_keys(const Words& options) {
    const std::string good = kat("sikep434", {"--impl", "golden"}).out;
    const std::string pk = field(good, "pk");
    const std::size_t digits = pk.size() / 6;
    const ZZ p = NTL::power2_ZZ(216) * NTL::power_ZZ(3, 137) - 1;
    const ZZ first = golden::from_little_endian(*from_hex(pk.substr(0, digits)));
    const auto x = [&](std::size_t i) { return pk.substr(2 * i * digits, 2 * digits); };
    const auto real = [&](const ZZ& number) {
        return hex(number, digits / 2) + std::string(digits, '0');
    };

    const Words keys{
        real(ZZ{0}) + real(ZZ{0}) + real(ZZ{0}),
        hex(first + p, digits / 2) + pk.substr(digits),  // The same point, not reduced.
        real(ZZ{1}) + real(ZZ{1}) + real(ZZ{1}),         // A = -2.
        x(1) + x(0) + x(2),                              // P lies above (0, 0).
        field(good, "ct").substr(0, pk.size()),          // The points have odd order.
    };
    std::string records;
    unsigned count = 0;
    for (const std::string& key : keys) {
        records +=
            fmt::format("count = {}\nseed = {}\npk = {}\n\n", count++, field(good, "seed"), key);
    }
    for (const std::string& key : {keys[0], keys[1]}) {
        records += fmt::format("count = {}\nsk = {}\nct = {}{}\n\n", count++, field(good, "sk"),
                               key, std::string(32, '0'));
    }
    const Outcome outcome = kat("sikep434", options, records);
    EXPECT_EQ(outcome.number("/failed_records"), keys.size()) << outcome.err;
    EXPECT_EQ(outcome.out, kat("sikep434", {"--impl", "golden"}, records).out);
}

TEST(Sike, BadKeysFollowOneRule) {
    expect_rule_for_bad_keys({});
}

TEST(NightlySike, BadKeysFollowOneRuleInSoftwareAndRtl) {
    expect_rule_for_bad_keys({"--impl", "sw"});
    expect_rule_for_bad_keys(with_rtl({}, "sike"));
}

TEST(Sike, BeatsThePublishedCyclesWithAnyKey) {
    for (const auto& [bits, target] : {std::pair{503U, 2'980'000U}, {751U, 5'750'000U}}) {
        Words options = settings("sike", {{"bits", bits}});
        options.insert(options.end(), {"--count", "2"});
        const Outcome outcome = kat(fmt::format("sikep{}", bits), options);
        ASSERT_EQ(outcome.status, 0) << outcome;
        std::uint64_t total = 0;
        for (const std::string region : {"/regions/keygen", "/regions/encaps", "/regions/decaps"}) {
            EXPECT_EQ(outcome.number(region + "/min"), outcome.number(region + "/max"));
            total += outcome.number(region + "/max");
        }
        EXPECT_LE(total, target);
    }
}

TEST(NightlySike, TheModelHasTheCyclesOfTheRtlWithAnyMultipliers) {
    for (const unsigned multipliers : {2, 4, 6, 8}) {
        const Words options = settings("sike", {{"multipliers", multipliers}, {"bits", 434}});
        const Outcome rtl = kat("sikep434", with_rtl(options, "sike"));
        EXPECT_EQ(rtl.status, 0) << rtl;
        EXPECT_EQ(rtl.number("/cycles"), kat("sikep434", options).number("/cycles"));
    }
}

TEST(Sike, APrimeThatIsTooLongIsRefusedWithTheLimit) {
    const Outcome outcome = kat("sikep751", settings("sike", {{"bits", 503}}));
    EXPECT_EQ(outcome.status, 125);
    EXPECT_THAT(outcome.err, HasSubstr("sike.bits is 503, and must be at least 751"));
}

}  // namespace
}  // namespace pqvp::test
