#include "cosim/rtl/plugin/builder.h"

#include <fmt/format.h>
#include <unistd.h>

#include <set>
#include <sstream>

#include "base/error.h"
#include "base/files.h"
#include "cosim/rtl/plugin/cache.h"
#include "cosim/rtl/plugin/outline.h"
#include "cosim/rtl/plugin/sources.h"
#include "cosim/rtl/plugin/tool.h"
#include "cosim/rtl/plugin/verilated_model.h"

namespace pqvp::cosim {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

Command operator+(Command command, const Command& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

std::string initial_block_list(const Outline& outline) {
    std::string list;
    for (const auto& [file, first, last] : outline.initial_blocks) {
        list += fmt::format("PQVP_INITIAL(\"{}\", {}, {})\n", file, first, last);
    }
    return list;
}

/// Has Verilator keep the registers where they can be read.
std::string register_list(const Outline& outline) {
    std::string list = "`verilator_config\n";
    for (const auto& [module, name] : outline.registers) {
        list += fmt::format("public_flat_rd -module \"{}\" -var \"{}\"\n", module, name);
    }
    return list;
}

class Builder {
public:
    explicit Builder(const Design& design) : design_{design}, rtl_{read_rtl(design)} {}

    [[nodiscard]] fs::path plugin() const {
        const std::string all =
            runtime_recipe() + recipe(verilate(translation) + compile_plugin(), rtl_);
        return cache_.get(design_.block, all, ".so",
                          [this](const fs::path& folder) { return make_plugin(folder); });
    }

private:
    // With `unique`, flip-flops start at random and each 'x is random, which shows a missing reset.
    static inline const Command translation{"--cc",           "--prefix", "Vtop",         "-O3",
                                            "--output-split", "0",        "--x-assign",   "unique",
                                            "--x-initial",    "unique",   "registers.vlt"};

    [[nodiscard]] Command verilate(const Command& job) const {
        Command command = Command{"verilator"} + job + Command{"--Mdir",
                                                               "model",
                                                               "--assert",
                                                               "--no-timing",
                                                               "--timescale",
                                                               "1ps/1ps",
                                                               "-Wno-fatal",
                                                               "-Wno-lint",
                                                               "-Wno-style",
                                                               "-Werror-USERERROR",
                                                               "-Werror-USERFATAL",
                                                               "--top-module",
                                                               design_.block};
        if (design_.tracing) {
            command = command + Command{"--trace", "--trace-structs"};
        }
        if (coverage_folder()) {
            command = command + Command{"--coverage-line", "--coverage-toggle"};
        }
        for (const auto& [name, value] : design_.parameters) {
            command.push_back(fmt::format("-G{}={}'d{}", name, value >> 32 != 0 ? 64 : 32, value));
        }
        std::set<std::string> folders;
        for (const SourceFile& file : rtl_) {
            if (folders.insert(file.name.parent_path()).second) {
                command.push_back("-I" + file.name.parent_path().string());
            }
            if (file.name.filename() == options_file) {
                command.emplace_back("-f");
            }
            if (!file.name.string().ends_with('h')) {
                command.push_back(file.name);
            }
        }
        return command;
    }

    [[nodiscard]] Command compiler() const {
        // Each plug-in has a runtime of its own, which hidden symbols keep apart from the others.
        return {"g++",
                "-std=c++17",
                "-pipe",
                "-w",
                "-fPIC",
                "-fvisibility=hidden",
                "-ffunction-sections",
                "-fdata-sections",
                "-include",
                "hooks.inc",
                fmt::format("-DVM_TRACE={:d}", design_.tracing),
                fmt::format("-DVM_COVERAGE={:d}", coverage_folder().has_value())};
    }

    [[nodiscard]] Command compile_runtime() const {
        return compiler() + Command{"-O1", "-c", "-x", "c++", "runtime.inc", "-o", "runtime.o"};
    }

    [[nodiscard]] Command compile_plugin() const {
        // The counters for toggles can be tens of megabytes of code, too much to optimize.
        const char* level = coverage_folder() ? "-O0" : "-O2";
        return compiler() + Command{level,      "-shared",   "-Imodel",
                                    "unit.cpp", "runtime.o", "-Wl,--gc-sections,--wrap=fopen",
                                    "-o",       "plugin.so"};
    }

    [[nodiscard]] std::string runtime_recipe() const {
        return recipe(Command{tool_stamp("verilator"), tool_stamp("g++")} + compile_runtime(),
                      guest_);
    }

    [[nodiscard]] Product make_plugin(const fs::path& folder) const {
        if (isatty(STDERR_FILENO) != 0) {
            fmt::print(stderr, "pqvp: building the RTL of {}; later runs reuse it\n",
                       design_.block);
        }
        copy_into(folder, rtl_);
        copy_into(folder, guest_);
        const Outline outline = outline_of(run(verilate({"-E"}), folder));
        write_file(folder / "initial_blocks.inc", initial_block_list(outline));
        write_file(folder / "registers.vlt", register_list(outline));
        run(verilate(translation), folder);
        write_file(folder / "pins.inc", pin_list(folder / "model"));
        write_file(folder / "unit.cpp", unit_of(folder / "model"));

        std::string root = run({"verilator", "--getenv", "VERILATOR_ROOT"}, folder);
        root.erase(root.find_last_not_of('\n') + 1);
        const Command headers{"-I" + root + "/include", "-I" + root + "/include/vltstd"};
        const auto make_runtime = [&](const fs::path& runtime_folder) {
            copy_into(runtime_folder, guest_);
            run(compile_runtime() + headers, runtime_folder);
            return Product{runtime_folder / "runtime.o"};
        };
        fs::copy(cache_.get("runtime", runtime_recipe(), ".o", make_runtime), folder / "runtime.o");
        run(compile_plugin() + headers, folder);
        return {folder / "plugin.so", files_outside(folder / "model")};
    }

    std::string run(const Command& command, const fs::path& folder) const {  // NOLINT(*-nodiscard)
        ToolResult result = run_tool(command, folder);
        if (!result.succeeded) {
            throw InputError{"the RTL of {} does not compile; {} says:{}", design_.block,
                             command.front(), first_errors(result.errors)};
        }
        return std::move(result.output);
    }

    /// The log from its first error on, with the user's files in place of our copies.
    [[nodiscard]] std::string first_errors(const std::string& log) const {
        constexpr int max_lines = 20;
        const std::size_t start = log.find("%Error");
        std::istringstream lines{start == std::string::npos ? log : log.substr(start)};
        std::string text;
        std::string line;
        for (int count = 0; count < max_lines && std::getline(lines, line); ++count) {
            for (const SourceFile& file : rtl_) {
                if (const std::size_t at = line.find(file.name); at != std::string::npos) {
                    line.replace(at, file.name.string().size(), file.origin);
                    break;
                }
            }
            text += "\n" + line;
        }
        return text;
    }

    const Design& design_;
    std::vector<SourceFile> rtl_;
    std::vector<SourceFile> guest_ = read_guest_code();
    Cache cache_ = Cache::from_environment();
};

}  // namespace

std::optional<fs::path> coverage_folder() {
    const char* folder = std::getenv("PQVP_RTL_COVERAGE");
    return folder != nullptr && *folder != '\0' ? std::optional<fs::path>{folder} : std::nullopt;
}

fs::path build_plugin(const Design& design) {
    return Builder{design}.plugin();
}

}  // namespace pqvp::cosim
