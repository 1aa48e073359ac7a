#include "cosim/transactors/protocol.h"

#include "base/names.h"

namespace pqvp::cosim {
namespace {

using Rules = std::vector<SignalRule>;
using enum Side;
using enum SignalRule::Need;

SignalRule number_rule(std::string_view names, Side source, SignalRule::Need need) {
    return {names, source, need, 1, 64};
}

SignalRule data_rule(std::string_view names, Side source, SignalRule::Need need) {
    return {names, source, need, 32, 64, SignalRule::Kind::data};
}

SignalRule strobes_rule(std::string_view names) {
    return {names, manager, optional, 1, 64, SignalRule::Kind::strobes};
}

Rules axi_lite_rules() {
    return {{"awvalid", manager, writes},
            {"awready", subordinate, writes},
            number_rule("awaddr", manager, writes),
            {"awprot", manager, optional, 3},
            {"wvalid", manager, writes},
            {"wready", subordinate, writes},
            data_rule("wdata", manager, writes),
            strobes_rule("wstrb"),
            {"bvalid", subordinate, writes},
            {"bready", manager, writes},
            {"bresp", subordinate, optional, 2},
            {"arvalid", manager, reads},
            {"arready", subordinate, reads},
            number_rule("araddr", manager, reads),
            {"arprot", manager, optional, 3},
            {"rvalid", subordinate, reads},
            {"rready", manager, reads},
            data_rule("rdata", subordinate, reads),
            {"rresp", subordinate, optional, 2}};
}

Rules axi_rules() {
    Rules rules = axi_lite_rules();
    rules.insert(rules.end(), {{"awlen", manager, writes, 4, 8},
                               {"awsize", manager, optional, 3},
                               {"awburst", manager, optional, 2},
                               number_rule("awid", manager, optional),
                               {"awlock", manager, optional, 1, 2},
                               {"awcache", manager, optional, 4},
                               {"wlast", manager, optional},
                               number_rule("bid", subordinate, optional),
                               {"arlen", manager, reads, 4, 8},
                               {"arsize", manager, optional, 3},
                               {"arburst", manager, optional, 2},
                               number_rule("arid", manager, optional),
                               {"arlock", manager, optional, 1, 2},
                               {"arcache", manager, optional, 4},
                               {"rlast", subordinate, optional},
                               number_rule("rid", subordinate, optional)});
    return rules;
}

Rules apb_rules() {
    return {{"psel pselx", manager, always},
            {"penable", manager, always},
            {"pwrite", manager, always},
            number_rule("paddr", manager, always),
            data_rule("pwdata", manager, always),
            data_rule("prdata", subordinate, always),
            strobes_rule("pstrb"),
            {"pprot", manager, optional, 3},
            {"pready", subordinate, optional},
            {"pslverr pslverror", subordinate, optional}};
}

Rules ahb_rules() {
    return {{"htrans", manager, always, 2},
            {"hwrite", manager, always},
            number_rule("haddr", manager, always),
            data_rule("hwdata", manager, always),
            data_rule("hrdata", subordinate, always),
            {"hsize", manager, optional, 2, 3},
            {"hsel hselx", manager, optional},
            {"hready hreadyin", manager, optional},
            {"hreadyout hready hreadyresp", subordinate, managers},
            {"hresp", subordinate, optional, 1, 2},
            {"hburst", manager, optional, 3},
            {"hprot", manager, optional, 4, 7},
            {"hmastlock", manager, optional},
            strobes_rule("hwstrb")};
}

Rules wishbone_rules() {
    return {{"cyc", manager, always},
            {"stb", manager, always},
            {"ack", subordinate, always},
            number_rule("adr addr", manager, always),
            {"we", manager, writes},
            data_rule("dat_w dat data wdata dat_mosi dat_ms", manager, writes),
            data_rule("dat_r dat data rdata dat_miso dat_sm", subordinate, always),
            strobes_rule("sel"),
            {"err", subordinate, optional},
            {"rty", subordinate, optional},
            {"stall", subordinate, optional},
            {"cti", manager, optional, 3},
            {"bte", manager, optional, 2}};
}

Rules obi_rules() {
    return {{"req", manager, always},
            {"gnt", subordinate, managers},
            number_rule("addr", manager, always),
            {"we", manager, writes},
            data_rule("wdata", manager, writes),
            strobes_rule("be"),
            {"rvalid", subordinate, always},
            {"rready", manager, optional},
            data_rule("rdata", subordinate, always),
            {"err", subordinate, optional},
            number_rule("aid", manager, optional),
            number_rule("rid", subordinate, optional)};
}

Rules sram_rules() {
    return {{"cs ce en req valid !cs_n !csn !csb !ce_n !ceb", manager, always},
            number_rule("addr address adr", manager, always),
            {"we write wr wr_en !we_n !web", manager, optional},
            data_rule("wdata write_data wr_data din data", manager, writes),
            data_rule("rdata read_data rd_data dout data", subordinate, always),
            strobes_rule("be wstrb wmask strb byte_en"),
            {"ready", subordinate, optional},
            {"error err", subordinate, optional}};
}

Rules stream_rules() {
    return {{"tvalid", manager, always},
            {"tready", subordinate, managers},
            {"tdata", manager, always, 8, 64, SignalRule::Kind::data},
            strobes_rule("tkeep"),
            strobes_rule("tstrb"),
            {"tlast", manager, optional}};
}

}  // namespace

std::span<const Protocol> protocols() {
    using enum Protocol::Family;
    static const std::vector<Protocol> all{{"axi4", axi, axi_rules()},
                                           {"axi4-lite", axi, axi_lite_rules()},
                                           {"axi4-stream", stream, stream_rules()},
                                           {"apb", apb, apb_rules()},
                                           {"ahb-lite", ahb, ahb_rules()},
                                           {"wishbone", wishbone, wishbone_rules()},
                                           {"obi", obi, obi_rules()},
                                           {"sram", sram, sram_rules()}};
    return all;
}

const Protocol& find_protocol(std::string_view name) {
    const std::span all = protocols();
    return find_named(all, "bus", name);
}

}  // namespace pqvp::cosim
