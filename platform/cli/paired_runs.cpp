#include "platform/cli/paired_runs.h"

#include <sys/mman.h>
#include <unistd.h>

#include "platform/compare/event.h"
#include "platform/debug/session.h"
#include "platform/process/child.h"

namespace pqvp::cli {
namespace {

using namespace platform;

RunResult run_logged(const Workload& workload, const RunOptions& options, const char* label,
                     Spool& log) {
    return workload.run(
        options, workload.name() + label,
        {.before = [&](Session& session) { record_events(session.soc(), log); },
         .after = [&](Session& session, RunResult&) { record_finish(session.soc(), log); }});
}

RunResult run_on_models(const Workload& workload, const RunOptions& like, int input_copy,
                        Spool& log) {
    RunOptions options = like;
    options.rtl.clear();
    options.rtl_all = false;
    options.rtl_sources.clear();
    options.rtl_from = options.wave_region = std::nullopt;
    options.wave.reset();
    options.gdb_port.reset();
    options.console_output = -1;
    options.console_input_copy = input_copy;

    log = Spool::shared();
    RunResult result = Child{[&] {
                           RunResult outcome = run_logged(workload, options, " on TLM", log);
                           log.publish();
                           return outcome;
                       }}.wait();
    log.receive();
    return result;
}

bool reached_its_end(const RunResult& result) {
    return result.verdict.passed() || result.verdict.firmware_status.value_or(0) != 0;
}

}  // namespace

PairedRuns run_paired(const Workload& workload, RunOptions options, bool swap_used) {
    options.check = true;
    PairedRuns runs;
    const int input_copy = memfd_create("console input", MFD_CLOEXEC);
    runs.tlm = run_on_models(workload, options, input_copy, runs.tlm_log);

    // Input from a pipe comes in whichever cycle it happens to. From the copy it repeats exactly.
    const bool had_input = lseek(input_copy, 0, SEEK_CUR) > 0;
    options.console_input = had_input ? input_copy : -1;
    if (had_input && reached_its_end(runs.tlm)) {
        lseek(input_copy, 0, SEEK_SET);
        runs.tlm = run_on_models(workload, options, -1, runs.tlm_log);
        lseek(input_copy, 0, SEEK_SET);
    }

    if (reached_its_end(runs.tlm)) {
        for (const auto& [name, block] : runs.tlm.blocks) {
            if (swap_used && block.operations > 0) {
                options.rtl.insert(name);
            }
        }
        runs.swapped = options.rtl;
        runs.rtl = run_logged(workload, options, " with RTL", runs.rtl_log);
    }
    close(input_copy);
    return runs;
}

}  // namespace pqvp::cli
