#include "platform/debug/session.h"

#include <utility>

#include "platform/debug/crash_report.h"
#include "platform/debug/driver_checks.h"
#include "platform/debug/footprint.h"
#include "platform/debug/gdb/server.h"
#include "platform/debug/htif.h"
#include "platform/debug/semihosting.h"

namespace pqvp::platform {

struct Session::Tools {
    Tools(Soc& soc, const DebugInfo& debug_info)
        : warnings{soc, debug_info},
          stack{soc, debug_info.image(), warnings},
          drivers{soc, warnings},
          semihosting{soc, warnings} {
        if (debug_info.image().find_symbol("tohost") != nullptr) {
            htif.emplace(soc, debug_info.image());
        }
        if (const auto port = soc.options().gdb_port) {
            soc.require_instructions("--gdb");
            gdb.emplace(soc, *port);
        }
    }

    Warnings warnings;
    StackGuard stack;
    DriverChecks drivers;
    Semihosting semihosting;
    std::optional<Htif> htif;
    std::optional<GdbServer> gdb;
    std::optional<Footprint> footprint;
};

Session::Session(Board board, RunOptions options, ElfImage image)
    : image_{std::move(image)},
      soc_{std::move(board), std::move(options)},
      tools_{std::make_unique<Tools>(soc_, debug_info_)} {
    soc_.load(image_);
    if (soc_.options().footprint) {
        tools_->footprint.emplace(soc_, image_);
    }
}

Session::~Session() = default;

void Session::advance() {
    if (tools_->gdb) {
        tools_->gdb->run();
    } else {
        soc_.run();
    }
}

RunResult Session::run() {
    while (!soc_.finished()) {
        advance();
    }
    RunResult result = soc_.result();
    const auto is_stuck = [&verdict = result.verdict] {
        return verdict.status == Status::crash || verdict.status == Status::limit;
    };
    if (is_stuck() || result.verdict.firmware_status) {
        tools_->drivers.conclude();
        if (tools_->htif) {
            result.verdict = tools_->htif->unserved_exit().value_or(result.verdict);
        }
    }
    if (is_stuck() && soc_.shows_instructions()) {
        result.verdict.message = crash_report(result.verdict, soc_, debug_info_, tools_->stack);
    }
    tools_->warnings.amend(result);
    if (tools_->footprint) {
        tools_->footprint->amend(result);
    }
    return result;
}

}  // namespace pqvp::platform
