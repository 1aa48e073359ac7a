#include "platform/cli/paired_runs.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "base/error.h"
#include "platform/debug/session.h"
#include "platform/studies/compare/event.h"
#include "platform/studies/process/child.h"

namespace pqvp::cli {
namespace {

using namespace platform;

Descriptor file_in_memory() {
    Descriptor file{memfd_create("console", MFD_CLOEXEC)};
    if (!file) {
        throw InputError{"cannot keep a copy of the console: {}", std::strerror(errno)};
    }
    return file;
}

RunResult record(const Workload& workload, RunOptions options, const char* label,
                 RecordedRun& run) {
    options.console_output_copy = run.console.get();
    return workload.run(
        options, workload.name() + label,
        {.before = [&](Session& session) { record_events(session.soc(), run.log); },
         .after = [&](Session& session, RunResult&) { record_finish(session.soc(), run.log); }});
}

RecordedRun run_on_models(const Workload& workload, RunOptions options, int input_copy) {
    options.rtl.clear();
    options.rtl_all = false;
    options.rtl_sources.clear();
    options.rtl_from = options.wave_region = std::nullopt;
    options.wave.reset();
    options.gdb_port.reset();
    options.console_output = -1;
    options.console_input_copy = input_copy;

    RecordedRun run{.log = Spool::shared(), .console = file_in_memory()};
    run.result = Child{[&] {
                     RunResult result = record(workload, options, " on TLM", run);
                     run.log.publish();
                     return result;
                 }}.wait();
    run.log.receive();
    return run;
}

}  // namespace

PairedRuns run_paired(const Workload& workload, RunOptions options, bool swap_used) {
    options.check = true;
    const Descriptor input = file_in_memory();
    PairedRuns runs{.tlm = run_on_models(workload, options, input.get())};

    // Input from a pipe comes in whichever cycle it happens to. From the copy it repeats exactly.
    const bool had_input = lseek(input.get(), 0, SEEK_CUR) > 0;
    options.console_input = had_input ? input.get() : -1;
    if (had_input && runs.tlm.reached_its_end()) {
        lseek(input.get(), 0, SEEK_SET);
        runs.tlm = run_on_models(workload, options, -1);
        lseek(input.get(), 0, SEEK_SET);
    }
    if (!runs.tlm.reached_its_end()) {
        return runs;
    }

    for (const auto& [name, block] : runs.tlm.result.blocks) {
        if (swap_used && block.operations > 0) {
            options.rtl.insert(name);
        }
    }
    const auto takes_part = [&blocks = runs.tlm.result.blocks](const std::string& name) {
        return !blocks.contains(name) || blocks.at(name).operations > 0;
    };
    if (std::ranges::none_of(options.rtl, takes_part)) {
        throw InputError{"there is no RTL to compare with: the firmware uses no accelerator{}",
                         swap_used ? "; --rtl swaps other blocks, or all" : " of --rtl"};
    }
    runs.swapped = options.rtl;
    options.timing = TimingMode::exact;
    runs.rtl = RecordedRun{.console = file_in_memory()};
    runs.rtl->result = record(workload, options, " with RTL", *runs.rtl);
    return runs;
}

}  // namespace pqvp::cli
