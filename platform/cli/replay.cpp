#include <filesystem>

#include "base/error.h"
#include "cosim/blocks/registry.h"
#include "cosim/check/replay_file.h"
#include "platform/cli/command.h"
#include "platform/cli/fuzz.h"
#include "platform/cli/rig_run.h"

namespace pqvp::cli {
namespace {

/// Finds a bad line before any work.
std::uint64_t count_requests(const std::string& path, cosim::ReplayReader reader) {
    std::uint64_t count = 0;
    while (reader.next()) {
        ++count;
    }
    if (count == 0) {
        throw InputError{"{}: there is no operation to replay", path};
    }
    return count;
}

void replay(const Invocation& invocation, platform::RunResult& result) {
    const std::string& path = invocation.operands[0];
    cosim::ReplayLines lines{path};
    if (lines.is_of_pair()) {
        return replay_pair(invocation, std::move(lines), result);
    }
    // The board comes first, since it may bring the block.
    const platform::RunOptions options = invocation.run_options(invocation.board());
    cosim::ReplayReader reader{std::move(lines), cosim::find_accelerator};

    cosim::BlockSetup setup = reader.setup();
    if (invocation.has("rtl") || invocation.has("rtl-source")) {
        setup.rtl = true;
        setup.rtl_sources = options.rtl_sources;
    }
    for (const auto& [block, folder] : setup.rtl_sources) {
        if (std::error_code ignored; setup.rtl && !std::filesystem::is_directory(folder, ignored)) {
            throw InputError{
                "{}: its RTL was in {}, which is gone; give --rtl-source {}=DIR, or --rtl {}", path,
                folder.string(), block, setup.type->name};
        }
    }
    if (options.wave && !setup.rtl) {
        throw InputError{"--wave: {} is of the model; add --rtl {}", path, setup.type->name};
    }
    result = run_on_rig({.setup = setup,
                         .wave = options.wave,
                         .total = count_requests(path, reader),
                         .next = [&](const cosim::Operation*) { return reader.next(); }});
    print_if_passed(result);
}

}  // namespace

Command replay_command() {
    return {.name = "replay",
            .operands = "FILE",
            .summary = "Run again the operations that a failed check saved, without the firmware",
            .example = "pqvp replay keccak-3.replay --wave failure.fst",
            .shared_options = {"board", "rtl", "rtl-source", "wave"},
            .verifies = true,
            .run = replay};
}

}  // namespace pqvp::cli
