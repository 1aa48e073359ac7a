#include "cosim/check/auditor.h"

#include <utility>

#include "base/names.h"
#include "cosim/check/describe.h"
#include "cosim/check/replay_file.h"

namespace pqvp::cosim {

Auditor::Auditor(BlockSetup setup, Options options)
    : setup_{std::move(setup)},
      options_{options},
      scoreboard_{setup_, setup_.rtl && options.check} {}

void Auditor::audit(const Operation& operation) {
    ++totals_.operations;
    totals_.busy += operation.busy;
    totals_.stalled += operation.stalled;
    if (!options_.check || failure_) {
        return;
    }
    if (!setup_.type->make_checker) {
        journal_.add(operation.request);
        journalled_ = operation.number;
        return;
    }
    ++totals_.checked;
    if (const std::optional<Finding> finding = scoreboard_.check(operation)) {
        fail(operation, *finding);
    } else {
        journal_.add(operation.request);
        journalled_ = operation.number;
    }
}

void Auditor::audit_identity(models::BlockCore& core, const Operation& operation) {
    if (const std::optional<std::string> text = scoreboard_.check_identity(core)) {
        fail(operation, {operation.start + operation.busy, *text});
    }
}

void Auditor::audit_unfinished(const Operation& operation, bool wants_input, Cycle now) {
    if (!options_.check || !setup_.type->make_checker || operation.request.clears_state()) {
        return;
    }
    if (const auto text = scoreboard_from_journal(false).check_unfinished(operation, wants_input)) {
        fail(operation, {now, *text});
    }
}

void Auditor::switch_to_rtl() {
    setup_.rtl = true;
    if (options_.check && setup_.type->make_checker) {
        scoreboard_ = scoreboard_from_journal(true);
    }
}

Scoreboard Auditor::scoreboard_from_journal(bool against_model) {
    Scoreboard scoreboard{setup_, against_model};
    journal_.for_each_since_clear([&](const Request& request) { scoreboard.skip(request); });
    return scoreboard;
}

void Auditor::fail(const Operation& operation, const Finding& finding) {
    if (failure_) {
        return;
    }
    ++totals_.mismatches;
    const std::string which = operation.number == 0
                                  ? "before its first operation"
                                  : fmt::format("operation {} ({})", operation.number,
                                                describe(*setup_.type->layout, operation.request));
    failure_ = fmt::format("{} ({}), {}, cycle {}: {}", setup_.name(), setup_.rtl ? "RTL" : "model",
                           which, finding.cycle, finding.text);
    if (options_.check && options_.save_replay) {
        *failure_ += "\n" + save_replay(operation, *failure_);
    }
}

std::string Auditor::save_replay(const Operation& operation, std::string_view message) {
    const std::string name = fmt::format("{}-{}.replay", setup_.name(), operation.number);
    try {
        ReplayWriter writer{name, setup_, message};
        journal_.for_each([&](const Request& request) { writer.add(request); });
        if (operation.number == 0) {
            writer.add({.kind = Request::Kind::zeroize});  // Any operation shows the fault.
        } else if (operation.number > journalled_) {
            writer.add(operation.request);
        }
        writer.commit();
    } catch (const InputError& error) {
        return fmt::format("No replay file was saved: {}", error.what());
    }
    const std::string& board = setup_.type->board_file;
    return fmt::format("To see it again: pqvp replay {}{}", name,
                       board.empty() ? "" : " --board " + shell_word(board));
}

}  // namespace pqvp::cosim
