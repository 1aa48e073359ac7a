#include "platform/studies/compare/comparison.h"

#include <gmock/gmock.h>

#include <vector>

#include "platform/soc/mark.h"

namespace pqvp::platform {
namespace {

using testing::ElementsAre;
using Kind = Event::Kind;

/// A region around one operation that starts in cycle 10, and the firmware's answer to its end.
struct Scenario {
    Cycles busy = 100;
    Cycles stalled = 20;
    Cycles contended = 0;
    Cycles bus_delay = 0;
    Cycles reaction = 5;
    bool interrupts = false;
    Cycles other_work = 0;  ///< What the firmware does meanwhile.

    [[nodiscard]] Spool log() const {
        const Cycle end = 10 + std::max(busy, other_work) + bus_delay + reaction;
        Spool spool;
        for (const Event& event :
             std::vector<Event>{{.kind = Kind::mark, .code = Mark::begin_region, .cycle = 5},
                                {.kind = Kind::start, .name = {"keccak"}, .cycle = 10},
                                {.kind = Kind::end,
                                .name = {"keccak"},
                                .interrupts = interrupts,
                                .cycle = 10,
                                .busy = busy,
                                .stalled = stalled,
                                .contended = contended},
                                {.kind = Kind::mark,
                                .code = Mark::end_region,
                                .cycle = end,
                                .contended = contended,
                                .bus_delay = bus_delay},
                                {.kind = Kind::finish,
                                .cycle = end + 7,
                                .contended = contended,
                                .bus_delay = bus_delay}}) {
            spool.put(event);
        }
        return spool;
    }
};

Comparison compare_runs(const Scenario& tlm, const Scenario& rtl) {
    Spool tlm_log = tlm.log();
    Spool rtl_log = rtl.log();
    return compare(tlm_log, rtl_log);
}

TEST(Comparison, GivesEachCycleOfDifferenceItsCause) {
    const Comparison comparison = compare_runs(
        {}, {.busy = 110, .stalled = 27, .contended = 2, .bus_delay = 4, .reaction = 6});
    EXPECT_EQ(comparison.total.difference(), 15);
    EXPECT_THAT(comparison.total.causes.parts(), ElementsAre(3, 5, 2, 4, 0, 1, 0));
    EXPECT_THAT(comparison.regions.at(0).causes.parts(), ElementsAre(3, 5, 2, 4, 0, 1, 0));
    EXPECT_THAT(comparison.operations.at(0).causes.parts(), ElementsAre(3, 5, 2, 0, 0, 0, 0));
    EXPECT_EQ(comparison.operations.at(0).name, "keccak.hash");
}

TEST(Comparison, ASleeperThatWakesLateIsInterruptLatency) {
    const Comparison comparison =
        compare_runs({.interrupts = true}, {.reaction = 8, .interrupts = true});
    EXPECT_THAT(comparison.total.causes.parts(), ElementsAre(0, 0, 0, 0, 3, 0, 0));
}

TEST(Comparison, ASlowerBlockThatTheCpuHidesCostsTheTotalNothing) {
    const Comparison comparison =
        compare_runs({.other_work = 200}, {.busy = 150, .other_work = 200});
    EXPECT_THAT(comparison.total.causes.parts(), testing::Each(0));
    EXPECT_EQ(comparison.blocks.at(0).difference(), 50);
}

}  // namespace
}  // namespace pqvp::platform
