#include "platform/debug/session.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "platform/debug/crash_report.h"
#include "platform/debug/driver_checks.h"
#include "platform/debug/footprint.h"
#include "platform/debug/gdb/server.h"
#include "platform/debug/htif.h"
#include "platform/debug/semihosting.h"
#include "platform/debug/tasks/tasks.h"

namespace pqvp::platform {
namespace {

std::vector<MemoryImage> read_images(const std::vector<ImageFile>& files) {
    std::vector<MemoryImage> images;
    images.reserve(files.size());
    for (const auto& [path, address] : files) {
        images.emplace_back(path, address);
    }
    return images;
}

std::vector<ElfImage> all_elf_files(ElfImage first, const std::vector<MemoryImage>& more,
                                    const RunOptions& options) {
    std::vector<ElfImage> files;
    files.push_back(std::move(first));
    for (const MemoryImage& image : more) {
        if (image.elf) {
            files.push_back(*image.elf);
        }
    }
    for (const std::filesystem::path& path : options.symbols) {
        if (files.emplace_back(path).symbols().empty()) {
            throw InputError{"--symbols {}: the file is stripped", path.string()};
        }
    }
    return files;
}

/// An ELF that was built for more than the hart has may never use it, or may probe for it. So it
/// is told at its first illegal instruction, which a handler of its own would hide.
void warn_of_missing_extensions(Soc& soc, const DebugInfo& debug_info, Warnings& warnings) {
    const models::Isa isa = soc.cpu().hart().isa;
    std::set<std::string> lacking;
    for (const ElfImage& image : debug_info.images()) {
        std::ranges::copy(isa.lacks_of(image.isa()), std::inserter(lacking, lacking.end()));
    }
    if (lacking.empty()) {
        return;
    }
    soc.cpu().hooks().on_illegal_instruction = [=, &warnings,
                                                told = false](std::uint32_t bits) mutable {
        const std::optional<std::string> needed = models::missing_extension(bits, isa);
        if (!std::exchange(told, true)) {
            warnings.report(
                "missing-extension",
                fmt::format(
                    "the instruction {:#x} {}; the ELF was built for {}, and the hart is {}", bits,
                    needed ? "needs the extension " + *needed : "is illegal",
                    fmt::join(lacking, ", "), isa.to_string()));
        }
    };
}

}  // namespace

struct Session::Tools {
    Tools(Soc& soc, const DebugInfo& debug_info)
        : warnings{soc, debug_info},
          stack{soc, debug_info.image(), warnings},
          drivers{soc, warnings},
          semihosting{soc, warnings} {
        warn_of_missing_extensions(soc, debug_info, warnings);
        // Those of --symbols come last. Until such code arrives, its addresses have other uses.
        const std::span images{debug_info.images()};
        for (const ElfImage& image : images.first(images.size() - soc.options().symbols.size())) {
            if (const Symbol* tohost = image.find_symbol("tohost")) {
                htifs.try_emplace(tohost->address, soc, image);
            }
        }
    }

    Warnings warnings;
    StackGuard stack;
    DriverChecks drivers;
    Semihosting semihosting;
    std::map<std::uint32_t, Htif> htifs;
    std::optional<Tasks> tasks;
    std::optional<GdbServer> gdb;
    std::optional<Footprint> footprint;
};

Session::Session(Board board, RunOptions options, ElfImage image)
    : more_images_{read_images(options.load)},
      debug_info_{all_elf_files(std::move(image), more_images_, options)},
      soc_{std::move(board), std::move(options)},
      tools_{std::make_unique<Tools>(soc_, debug_info_)} {
    loaded_ = soc_.load(debug_info_.image(), std::exchange(more_images_, {}));

    // Following tasks slows a run, so these two do it only for a kernel that they know.
    const auto kernel_tasks = [this] {
        return FreeRtos::find(soc_, debug_info_) ? &tasks() : nullptr;
    };
    if (const auto port = soc_.options().gdb_port) {
        listen_for_gdb(*port, kernel_tasks());
    }
    if (soc_.options().footprint) {
        tools_->footprint.emplace(soc_, debug_info_.image(), kernel_tasks());
    }
}

Session::~Session() = default;

Warnings& Session::warnings() {
    return tools_->warnings;
}

Tasks& Session::tasks() {
    return tools_->tasks ? *tools_->tasks : tools_->tasks.emplace(soc_, debug_info_);
}

void Session::listen_for_gdb(std::uint16_t port, Tasks* tasks) {
    soc_.require_instructions("--gdb");
    tools_->gdb.emplace(soc_, debug_info_, tasks, port);
}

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
    soc_.console().end_line();
    RunResult result = soc_.result();
    const auto is_stuck = [&verdict = result.verdict] {
        return verdict.status == Status::crash || verdict.status == Status::limit;
    };
    if (is_stuck() || result.verdict.firmware_status) {
        tools_->drivers.conclude();
        for (const auto& [address, htif] : tools_->htifs) {
            result.verdict = htif.unserved_exit().value_or(result.verdict);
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
