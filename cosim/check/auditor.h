#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cosim/check/block_setup.h"
#include "cosim/check/journal.h"
#include "cosim/check/scoreboard.h"

namespace pqvp::cosim {

/// Keeps the account of one block: counts its operations, has them checked, and turns the first
/// finding into a message and a replay file.
class Auditor {
public:
    struct Options {
        bool check = true;  ///< Without it only faults fail, and operations need no data.
        bool save_replay = true;
    };

    struct Totals {
        std::uint64_t operations = 0;
        std::uint64_t checked = 0;
        std::uint64_t mismatches = 0;
        Cycles busy = 0;
        Cycles stalled = 0;
    };

    Auditor(BlockSetup setup, Options options);

    void audit(const Operation& operation);

    /// After an operation, since only that shows that the block answers at all.
    void audit_identity(models::BlockCore& core, const Operation& operation);

    /// Fails an operation that is stalled on a beat that its command does not have.
    void audit_unfinished(const Operation& operation, bool wants_input, Cycle now);

    void fail(const Operation& operation, const Finding& finding);

    /// From now on the operations are those of RTL.
    void switch_to_rtl();

    /// Empty while all is well.
    [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

    [[nodiscard]] const BlockSetup& setup() const { return setup_; }
    [[nodiscard]] const Totals& totals() const { return totals_; }
    [[nodiscard]] Cycles predicted_cycles() const { return scoreboard_.predicted_cycles(); }
    [[nodiscard]] Journal& journal() { return journal_; }

private:
    [[nodiscard]] Scoreboard scoreboard_from_journal(bool against_model);
    std::string save_replay(const Operation& operation, std::string_view message);

    BlockSetup setup_;
    Options options_;
    Scoreboard scoreboard_;
    Journal journal_;
    std::uint64_t journalled_ = 0;  ///< The number of the journal's last operation.
    Totals totals_;
    std::optional<std::string> failure_;
};

}  // namespace pqvp::cosim
