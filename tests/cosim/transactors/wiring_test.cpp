#include "cosim/attach/wiring.h"

#include <gmock/gmock.h>

#include "fake_design.h"

namespace pqvp::test {
namespace {

using namespace cosim;
using testing::HasSubstr;
using Roles = std::vector<RtlDescription::Role>;

/// Its ports and open inputs, or the error.
std::string wired(const std::string& bus, const std::string& pins, const Roles& roles = {}) {
    const FakeDesign design{">clk " + pins};
    const RtlDescription description{.buses = {{bus}}, .roles = roles};
    try {
        const Wiring wiring{description, design.pins};
        std::string text;
        for (const BusPort& port : wiring.ports()) {
            text += port.kind() + " " + port.name + "; ";
        }
        for (const std::string& name : wiring.open_inputs()) {
            text += name + " ";
        }
        return text;
    } catch (const InputError& error) {
        return error.what();
    }
}

/// @ stands for the signal's name, and # for `i` or `o`.
std::string apb(const std::string& pattern) {
    std::string pins;
    for (const std::string pin :
         {">psel", ">penable", ">pwrite", ">paddr:12", ">pwdata:32", "<prdata:32"}) {
        const std::size_t colon = std::min(pin.find(':'), pin.size());
        std::string name = pattern;
        if (const std::size_t at = name.find('#'); at != std::string::npos) {
            name[at] = pin[0] == '>' ? 'i' : 'o';
        }
        pins += pin[0] + name.replace(name.find('@'), 1, pin.substr(1, colon - 1)) +
                pin.substr(colon) + ' ';
    }
    return pins;
}

TEST(Wiring, FindsAPortUnderAnyPrefixAndSuffix) {
    for (const auto& [pattern, name] : {std::pair{"@", "apb"},
                                        {"@_#", "apb"},
                                        {"#_@", "apb"},
                                        {"S_APB_@", "S_APB"},
                                        {"io_cfg_@_#", "io_cfg"},
                                        {"@S", "apb"},
                                        {"#_cfg_@_s0", "apb"}}) {
        EXPECT_EQ(wired("apb", apb(pattern) + ">scan"),
                  "apb subordinate " + std::string{name} + "; scan ");
    }
}

TEST(Wiring, DirectionsTellTheSideAndWhichDataIsWhich) {
    EXPECT_EQ(
        wired("wishbone",
              ">wbs_cyc_i >wbs_stb_i >wbs_we_i >wbs_adr_i:8 >wbs_dat_i:32 <wbs_dat_o:32 <wbs_ack_o "
              "<wbm_cyc_o <wbm_stb_o <wbm_adr_o:32 >wbm_dat_i:32 >wbm_ack_i"),
        "wishbone manager wbm; wishbone subordinate wbs; ");
    EXPECT_EQ(
        wired("obi",
              "<i_req_o >i_gnt_i >i_rvalid_i <i_addr_o:32 >i_rdata_i:32 >i_rdata_intg_i:7 "
              "<d_req_o >d_gnt_i >d_rvalid_i <d_addr_o:32 >d_rdata_i:32 <d_we_o <d_wdata_o:32"),
        "obi manager i; obi manager d; i_rdata_intg_i ");
}

TEST(Wiring, RolesCanBeBitsOfAStruct) {
    EXPECT_EQ(wired("obi", ">request:35 <response:34",
                    {{"", "req", {"request[34]"}},
                     {"", "addr", {"request[33:2]"}},
                     {"", "rvalid", {"response[32]"}},
                     {"", "rdata", {"response[31:0]"}}}),
              "obi subordinate obi; the rest of request ");

    const FakeDesign design{">wide:128"};
    const Signal middle{design.pins[0], 61, 64};
    const Signal above{design.pins[0], 125, 3};
    above.set(5);
    middle.set(0x8123'4567'89ab'cdef);
    EXPECT_EQ(middle.get(), 0x8123'4567'89ab'cdef);
    EXPECT_EQ(above.get(), 5);
    EXPECT_EQ((Signal{design.pins[0], 56, 8}.get()), 0xe0);
}

TEST(Wiring, OneOfTwoSubordinatesIsChosenByAPin) {
    const std::string pins = apb("a_@") + apb("b_@");
    EXPECT_THAT(wired("apb", pins),
                HasSubstr("only one of the apb subordinate with 'a_paddr', and"));
    EXPECT_THAT(wired("apb", pins, {{"", "psel", {"b_psel"}}}),
                HasSubstr("subordinate b; a_paddr"));
}

TEST(Wiring, RefusesWhatWouldNotWork) {
    const std::string reads = ">arvalid <arready >araddr:8 <rvalid >rready <rdata:32 ";
    EXPECT_EQ(wired("axi4-lite", reads), "axi4-lite subordinate axi4-lite; ");
    EXPECT_THAT(wired("axi4-lite", reads + ">arlen:8"), HasSubstr("is no axi4-lite port"));
    EXPECT_THAT(wired("axi4", reads), HasSubstr("has no arlen"));
    EXPECT_THAT(wired("apb", apb("@") + ">pstrb:8"), HasSubstr("'pstrb' has 8 bits"));
    EXPECT_THAT(
        wired("apb", apb("@") + "<m_psel <m_penable <m_pwrite <m_a:32 <m_pwdata:32 >m_prdata:32"),
        HasSubstr("has no paddr; name it by ports = { paddr = \"...\" }, and choose from m_a"));
    EXPECT_THAT(wired("apb", apb("@"), {{"", "psel", {"psel"}}, {"", "pwdata", {"prdata"}}}),
                HasSubstr("pwdata is the output 'prdata'"));
    EXPECT_THAT(wired("sram", ">cs >we >addr:8 >wdata:64 <rdata:64"), HasSubstr("no byte enables"));
    EXPECT_THAT(wired("sram", ">cs >wen >addr:8 >wdata:32 <rdata:32"),
                HasSubstr("neither we nor be"));
    EXPECT_THAT(wired("apb", apb("@") + ">core_clk"), HasSubstr("which of clk and core_clk"));
}

TEST(Wiring, TheNameOfAResetTellsItsLevel) {
    for (const auto& [name, level] : {std::pair{"rst", 1},
                                      {"wb_rst_i", 1},
                                      {"reset", 1},
                                      {"rst_ni", 0},
                                      {"PRESETn", 0},
                                      {"S_AXI_ARESETN", 0},
                                      {"nrst", 0},
                                      {"rst_b", 0}}) {
        const FakeDesign design{apb("@") + ">first >clk_en >PCLK >" + name};
        const RtlDescription description{.buses = {{"apb"}}};
        Wiring{description, design.pins}.clocking().resets.at(0).set(1);
        EXPECT_EQ(design[name].get(), level) << name;
    }
}

TEST(Wiring, AnAddressCountsWordsWhereThatIsTheCustom) {
    const std::string wishbone = ">cyc >stb <ack <dat_o:32 >adr";
    for (const auto& [bus, pins, shown] :
         {std::tuple<std::string, std::string, unsigned>{"wishbone", wishbone + ":32", 0x10},
          {"wishbone", wishbone + ":30", 4},
          {"wishbone", wishbone + ":6:2", 4},
          {"sram", ">csb <dout:64 >adr:8", 2}}) {
        const FakeDesign design{">clk " + pins};
        const RtlDescription description{.buses = {{bus}}};
        Wiring{description, design.pins}
            .ports()
            .at(0)
            .address(bus == "sram" ? "addr" : "adr")
            .set(0x10);
        EXPECT_EQ(design["adr"].get(), shown) << pins;
    }
}

}  // namespace
}  // namespace pqvp::test
