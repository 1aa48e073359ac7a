// Each check of each transactor on a planted violation, and what no bus model of others shows.

#include <gmock/gmock.h>

#include "cosim/attach/port_finder.h"
#include "cosim/transactors/axi_stream.h"
#include "cosim/transactors/bus_driver.h"
#include "cosim/transactors/bus_responder.h"
#include "fake_design.h"

namespace pqvp::test {
namespace {

using namespace cosim;
using models::RegisterAccess;
using testing::HasSubstr;

/// A 32-bit port with all of its protocol's signals, but for those that are left out.
std::string pins_of(const Protocol& protocol, Side side, const std::string& left_out) {
    std::string pins;
    for (const SignalRule& rule : protocol.signals) {
        const std::string role{rule.role()};
        const unsigned width = rule.kind == SignalRule::Kind::strobes ? 4
                               : rule.most_bits == 64                 ? 32
                                                                      : rule.most_bits;
        if ((' ' + left_out + ' ').find(' ' + role + ' ') == std::string::npos) {
            pins += (rule.source == side ? " <" : " >") + role + ':' + std::to_string(width);
        }
    }
    return pins;
}

/// A transactor, and a script in the place of its design. A script has cycles between `;`, and in
/// them these words:
///   PIN=HEX       sets an output, which then stays so
///   PIN?HEX       expects an input
///   read, write   begins an access of the word at 0x10; `write:HEX` has these strobes
///   reply?HEX     expects that data in this cycle's reply
///   slow, fast    has the target wait, or answer; `fail` has it answer with an error
class Rig final : BusTarget {
public:
    Rig(const std::string& bus, Side side, const std::string& left_out, BusOptions options = {})
        : design_{pins_of(find_protocol(bus), side, left_out)} {
        std::vector<const abi::Pin*> pins = design_.all();
        BusPort port = find_ports(find_protocol(bus), pins).at(0);
        port.options = options;
        port.options.timeout = 5;
        if (port.protocol->family == Protocol::Family::stream) {
            transactor_ = &drainer_.emplace(port);
        } else if (side == Side::manager) {
            transactor_ = (responder_ = make_responder(port, *this)).get();
        } else {
            transactor_ = (driver_ = make_driver(port)).get();
        }
    }

    /// Gives the fault, which must not come before the last cycle.
    std::string run(const std::string& script) {
        std::istringstream cycles{script};
        for (std::string cycle; std::getline(cycles, cycle, ';');) {
            EXPECT_EQ(transactor_->fault(), "") << script;
            std::optional<std::uint32_t> expected;
            std::istringstream words{cycle};
            for (std::string word; words >> word;) {
                SCOPED_TRACE(script + ", at " + word);
                obey(word, expected);
            }
            const BusDriver::Reply reply = driver_ ? driver_->sample() : std::nullopt;
            if (expected) {
                EXPECT_EQ(reply, (models::RegisterReply{.data = *expected})) << script;
            }
            if (responder_) {
                responder_->sample();
            } else if (drainer_) {
                drainer_->sample();
            }
            transactor_->drive();
        }
        return transactor_->fault();
    }

private:
    void obey(const std::string& word, std::optional<std::uint32_t>& expected_reply) {
        const std::size_t sign = word.find_first_of("=?:");
        const std::string name = word.substr(0, sign);
        const auto value = static_cast<std::uint32_t>(
            sign != std::string::npos ? std::stoul(word.substr(sign + 1), nullptr, 16) : 0xf);
        if (name == "read" || name == "write") {
            driver_->begin({name == "write", 0x10, 0x4433'2211, static_cast<std::uint8_t>(value)});
        } else if (name == "reply") {
            expected_reply = value;
        } else if (sign == std::string::npos) {
            answer_ =
                name == "slow" ? std::nullopt : std::optional{BusResponse{name == "fast", 0x55}};
        } else if (word[sign] == '=') {
            design_[name].set(value);
        } else {
            EXPECT_EQ(design_[name].get(), value);
        }
    }

    std::optional<BusResponse> serve(const BusRequest& /*request*/) override { return answer_; }

    FakeDesign design_;
    std::optional<BusResponse> answer_{{true, 0x55}};
    std::unique_ptr<BusDriver> driver_;
    std::unique_ptr<BusResponder> responder_;
    std::optional<StreamDrainer> drainer_;
    Transactor* transactor_ = nullptr;
};

struct Case {
    const char* script;
    const char* fault = "";
    const char* left_out = "";
};

void expect(const char* bus, Side side, std::initializer_list<Case> cases,
            BusOptions options = {}) {
    for (const auto& [script, fault, left_out] : cases) {
        const std::string found = Rig{bus, side, left_out, options}.run(script);
        EXPECT_THAT(found, HasSubstr(fault)) << script;
        EXPECT_EQ(found.empty(), *fault == '\0') << script << ": " << found;
    }
}

TEST(TransactorChecks, AxiSubordinate) {
    expect("axi4", Side::subordinate,
           {{"bvalid=1", "BVALID is high with no request"},
            {"write awready=1; wready=1 bvalid=1", "BVALID is high with no request"},
            {"read arready=1 rvalid=1", "RVALID is high with no request"},
            {"write awready=1 wready=1; rvalid=1", "RVALID is high with no request"},
            {"write awready=1 wready=1; bvalid=1 bid=1 bresp=1", "EXOKAY"},
            {"write awready=1 wready=1; bvalid=1", "BID is not the AWID"},
            {"read arready=1; rvalid=1 rlast=1", "RID is not the ARID"},
            {"read arready=1; rvalid=1 rid=1", "RLAST is low"},
            {"write;;;; ", "write of 0x44332211 to offset 0x10 has waited on AWREADY for 5"},
            {"write awready=1;;;; ", "waited on WREADY"},
            {"read arready=1;;;; ", "read of offset 0x10 has waited on RVALID"},
            {"read:3 arsize?1 arready=1; rvalid=1 rdata=7 reply?7", "", "rid rlast rresp"}});
}

TEST(TransactorChecks, AxiManager) {
    expect("axi4", Side::manager,
           {{"awvalid=1;; awvalid=0", "AWVALID falls before AWREADY"},
            {"awvalid=1;; awaddr=4", "the payload of AW changes"},
            {"wvalid=1;; wvalid=0", "WVALID falls before WREADY"},
            {"wvalid=1 wstrb=1;; wdata=1", "the payload of W changes"},
            {"slow arvalid=1;; arvalid=0", "ARVALID falls before ARREADY"},
            {"slow arvalid=1;; arlen=1", "the payload of AR changes"},
            {"arvalid=1 arsize=3", "AxSIZE is wider"},
            {"arvalid=1 arburst=3", "reserved"},
            {"arvalid=1 arlen=10", "FIXED burst has more than 16"},
            {"arvalid=1 arburst=2 arlen=2", "WRAP burst must have"},
            {"arvalid=1 arburst=2 arlen=1 arsize=2 araddr=1", "WRAP burst is not aligned"},
            {"awvalid=1 awburst=1 awlen=1 awsize=2 awaddr=ffc", "crosses a 4 KB"},
            {"awvalid=1 awburst=1 awlen=1 awsize=2 awaddr=ff9"},
            {"awvalid=1 wvalid=1", "WLAST is low on the last beat"},
            {"awvalid=1 wvalid=1 awlen=1 wlast=1", "WLAST is high before"},
            {"awvalid=1 wvalid=1 wlast=1 wstrb=2", "WSTRB has a lane"},
            {"fail arvalid=1 araddr=9", "no signal for an error, and the read of 0x00000009",
             "rresp"}});
}

TEST(TransactorChecks, Apb) {
    expect("apb", Side::subordinate,
           {{"read;;;; ", "waited on PREADY"},
            {"read psel?1 penable?0 pstrb?0; penable?1 prdata=7 reply?7; psel?0", "", "pready"}});
    expect("apb", Side::manager,
           {{"psel=1 penable=1", "no setup phase"},
            {"psel=1; penable=1; ", "no setup phase"},
            {"psel=1; ", "PENABLE is low after the setup"},
            {"slow psel=1; penable=1; psel=0", "PSEL falls"},
            {"psel=1; penable=1 paddr=4", "the request changes"},
            {"psel=1 pstrb=1", "PSTRB is not 0 in a read"},
            {"slow psel=1", "has no PREADY", "pready"}});
}

TEST(TransactorChecks, AhbSubordinate) {
    expect("ahb-lite", Side::subordinate,
           {{"read; hreadyout=1 hresp=1", "ERROR must take two cycles"},
            {"read; hresp=1; hreadyout=1 hresp=0", "ERROR must take two cycles"},
            {"read; hresp=1; ", "ERROR must take two cycles"},
            {"read; hresp=2", "RETRY or SPLIT"},
            {"read; hreadyout=1; hreadyout=0", "an IDLE transfer gets no OKAY"},
            {"read;;;; ", "waited on HREADYOUT"},
            {"read hreadyout=1 hready?1; hreadyout=0; hready?0; hreadyout=1 reply?0; hready?1"},
            {"hreadyout=1 write:e haddr?11 hsize?0; hwdata?44332211; haddr?12 hsize?1; reply?0"}});
}

TEST(TransactorChecks, AhbManager) {
    expect(
        "ahb-lite", Side::manager,
        {{"slow htrans=2;; haddr=4", "the address phase changes", "hsel"},
         {"slow htrans=2 hwrite=1 hwstrb=f; htrans=0; hwdata=1", "HWDATA changes", "hsel"},
         {"fail htrans=2; hresp?1 hreadyout?0; htrans=0 hresp?1 hreadyout?1; hresp?0", "", "hsel"},
         {"htrans=2; htrans=3 haddr=1", "SEQ or BUSY outside a burst", "hsel"},
         {"htrans=1", "SEQ or BUSY outside a burst", "hsel"},
         {"htrans=2 hburst=1; htrans=3 haddr=2", "does not follow", "hsel"},
         {"htrans=2 hburst=2 hsize=2 haddr=c; htrans=1 haddr=0; htrans=3; haddr=4", "", "hsel"},
         {"htrans=2 hburst=1 haddr=3ff; htrans=3 haddr=400", "crosses a 1 KB", "hsel"},
         {"htrans=2 hsize=3", "HSIZE is wider", "hsel"},
         {"htrans=2 hsize=2 haddr=2", "not aligned", "hsel"}});
}

TEST(TransactorChecks, WishboneSubordinate) {
    expect("wishbone", Side::subordinate,
           {{"; ack=1", "rises with no request"},
            {"read ack=1 err=1", "more than one"},
            {"read stall=1 ack=1", "for a request that is stalled"},
            {"read stall=1;;;; ", "waited on STALL"},
            {"read stall=1; stb?1; stall=0; stb?0 cyc?1 ack=1 dat_r=7 reply?7; cyc?0"},
            {"read;;;; stb?1", "waited on ACK", "stall"},
            {"ack=1; read reply?0; read stb?0; stb?1 reply?0", "", "stall"}});
    expect("wishbone", Side::subordinate, {{"read; stb?0 ack=1 reply?0", "", "stall"}},
           {.is_pipelined = true});
}

TEST(TransactorChecks, WishboneManager) {
    expect("wishbone", Side::manager,
           {{"stb=1", "STB is high while CYC is low"},
            {"slow cyc=1 stb=1; stall?1; stb=0", "STB falls during STALL"},
            {"slow cyc=1 stb=1; adr=4; adr=8", "the request changes during STALL"},
            {"cyc=1 stb=1; ack?1 adr=4; ack?1 stb=0; ack?0"},
            {"slow cyc=1 stb=1; stb=0", "STB falls before ACK", "stall"},
            {"slow cyc=1 stb=1; adr=4", "the request changes before ACK", "stall"},
            {"slow cyc=1 stb=1; cyc=0 stb=0; fast; ack?0", "", "stall"}});
    expect("wishbone", Side::manager, {{"slow cyc=1 stb=1; ", "has no STALL", "stall"}},
           {.is_pipelined = true});
}

TEST(TransactorChecks, Obi) {
    expect("obi", Side::subordinate,
           {{"read gnt=1 rvalid=1", "rvalid is high with no request granted"},
            {"read gnt=1; rvalid=1", "rid is not the aid"},
            {"read;;;; ", "waited on gnt"},
            {"read;;;; ", "waited on rvalid", "gnt"}});
    expect("obi", Side::manager,
           {{"slow req=1; gnt?0; req=0", "req falls before gnt"},
            {"slow req=1; addr=4; addr=8", "the request changes before gnt"},
            {"req=1; gnt?1 rvalid?1; gnt?1 rvalid?1 req=0; rvalid?0", "", "rready"}});
}

TEST(TransactorChecks, Sram) {
    expect("sram", Side::subordinate,
           {{"read;;;; cs?1", "waited on ready"},
            {"read cs?1 addr?10; cs?0 rdata=7 reply?7", "", "ready"},
            {"read rdata=7; rdata=0 reply?7; read; rdata=9 reply?0", "", "ready"}});
    expect("sram", Side::subordinate, {{"read addr?4; rdata=1; rdata=2 reply?2", "", "ready"}},
           {.counts_words = true, .read_latency = 2});
    expect("sram", Side::manager,
           {{"slow cs=1; cs=0", "the select falls before ready"},
            {"slow cs=1; addr=4", "the request changes before ready"},
            {"cs=1; rdata?55 addr=4; cs=0; rdata?55", "", "ready"},
            {"slow cs=1", "has no ready signal", "ready"}});
}

TEST(TransactorChecks, Stream) {
    expect("axi4-stream", Side::manager,
           {{"tvalid=1 tkeep=1; tvalid=0", "TVALID falls before TREADY"},
            {"tvalid=1 tkeep=1; tdata=100; tdata=1", "the payload changes before TREADY"}});
}

}  // namespace
}  // namespace pqvp::test
