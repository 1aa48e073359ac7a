#include <gmock/gmock.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <set>

#include "cosim/transactors/protocol_checker.h"
#include "tests/support/program.h"

namespace pqvp::test {
namespace {

TEST(BaseProtocol, HoldsBetweenTheModelsAndAroundRtlAndChangesNoCycle) {
    const std::string tour = build_dir() / "tests/cosim/system/tour.elf";
    const Outcome fast = run_pqvp({"run", tour}, {.input = "\n\n\n"});
    ASSERT_EQ(fast.status, 0) << fast;
    for (std::vector<std::string> words :
         {std::vector<std::string>{}, {"--rtl", "bus,ram"}, {"--rtl", "plic,clint,uart,keccak"}}) {
        words.insert(words.begin(), {"run", tour, "--check-protocol"});
        const Outcome standard = run_pqvp(words, {.input = "\n\n\n"});
        EXPECT_EQ(standard.status, 0) << standard;
        EXPECT_THAT(standard.err,
                    testing::HasSubstr("transactions with the TLM-2.0 base protocol"));
        EXPECT_EQ(standard.out, fast.out);
        EXPECT_EQ(standard.number("/cycles"), fast.number("/cycles"));
    }
}

/// Breaks rules as initiator and as target, with a checker between the two.
struct Sloppy final : sc_core::sc_module {
    explicit Sloppy(const sc_core::sc_module_name& name) : sc_module{name} {
        target.register_b_transport(this, &Sloppy::b_transport);
        target.register_nb_transport_fw(this, &Sloppy::nb_transport);
        initiator.bind(checker.from_initiator);
        checker.to_target.bind(target);
        payload.set_write();
        payload.set_data_ptr(&byte);
        payload.set_data_length(1);
    }
    void b_transport(tlm::tlm_generic_payload& /*same*/, sc_core::sc_time& delay) {
        byte ^= 1;
        delay = sc_core::SC_ZERO_TIME;
    }
    // NOLINTNEXTLINE(*-static): a socket calls a member.
    tlm::tlm_sync_enum nb_transport(tlm::tlm_generic_payload& /*same*/, tlm::tlm_phase& /*phase*/,
                                    sc_core::sc_time& /*delay*/) {
        return tlm::TLM_ACCEPTED;
    }

    tlm_utils::simple_initiator_socket<Sloppy> initiator{"initiator"};
    tlm_utils::simple_target_socket<Sloppy> target{"target"};
    std::set<std::string_view> broken;
    cosim::ProtocolChecker checker{"checker",
                                   [this](std::string_view rule) { broken.insert(rule); }};
    std::uint8_t byte = 0;
    tlm::tlm_generic_payload payload;
};

TEST(BaseProtocol, CheckerCatchesPlantedViolations) {
    Sloppy sloppy{"sloppy"};
    sc_core::sc_start(sc_core::SC_ZERO_TIME);

    sloppy.payload.set_dmi_allowed(true);
    sc_core::sc_time delay{1, sc_core::SC_NS};
    sloppy.initiator->b_transport(sloppy.payload, delay);
    EXPECT_THAT(sloppy.broken, testing::UnorderedElementsAre(
                                   "a request has the DMI hint", "a request has no streaming width",
                                   "the target changes the payload's attributes",
                                   "the target sets no response", "time goes back"));

    sloppy.broken.clear();
    sloppy.payload.set_dmi_allowed(false);
    sloppy.payload.set_streaming_width(1);
    for (tlm::tlm_phase phase : {tlm::BEGIN_REQ, tlm::BEGIN_REQ, tlm::END_REQ}) {
        sloppy.initiator->nb_transport_fw(sloppy.payload, phase, delay);
    }
    EXPECT_THAT(sloppy.broken, testing::UnorderedElementsAre(
                                   "a non-blocking payload has no memory manager",
                                   "a request or a response begins before the last has ended",
                                   "a phase comes out of order", "a target's phase goes forward"));
}

}  // namespace
}  // namespace pqvp::test
