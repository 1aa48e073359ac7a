#include "cosim/rtl/plugin/builder.h"

#include <fmt/format.h>
#include <unistd.h>

#include <set>
#include <sstream>

#include "base/error.h"
#include "base/files.h"
#include "cosim/rtl/plugin/cache.h"
#include "cosim/rtl/plugin/diagnosis.h"
#include "cosim/rtl/plugin/fusesoc.h"
#include "cosim/rtl/plugin/outline.h"
#include "cosim/rtl/plugin/sampling.h"
#include "cosim/rtl/plugin/sources.h"
#include "cosim/rtl/plugin/tool.h"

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

/// Has Verilator keep the registers where they can be read, or with `rw` also written.
std::string register_list(const std::set<Outline::Register>& registers, std::string_view access) {
    std::string list = "`verilator_config\n";
    for (const auto& [module, name] : registers) {
        list += fmt::format("public_flat_{} -module \"{}\" -var \"{}\"\n", access, module, name);
    }
    return list;
}

/// Verilator 5.006 refuses a vector of which some bits are combinational and others flip-flops, as
/// in a pipeline, though it simulates that well. It would not if clocked code mixed `=` and `<=`,
/// so the check stays on there.
std::string mixed_vector_waivers(const Outline& outline) {
    std::string list = "`verilator_config\n";
    for (const std::string& name : outline.only_nonblocking) {
        for (const char before : {'\'', '.'}) {
            list += fmt::format("lint_off -rule BLKANDNBLK -file \"*\" -match \"*{}{}'*\"\n",
                                before, name);
        }
    }
    return list;
}

/// The files with absolute paths that a rule for make depends on.
std::set<fs::path> prerequisites_outside(const fs::path& rule) {
    std::istringstream words{read_own_file(rule, std::size_t{1} << 30)};
    std::set<fs::path> files;
    for (std::string name, word; words >> word;) {
        const bool has_space = word.size() > 1 && word.ends_with('\\');
        name += has_space ? word.substr(0, word.size() - 1) + ' ' : word;
        if (!has_space) {
            if (name.starts_with('/') && !name.starts_with(rule.parent_path().string())) {
                files.insert(name);
            }
            name.clear();
        }
    }
    return files;
}

/// The same for the linker's rule, which gives each a line `PATH:` and escapes nothing.
std::set<fs::path> linked_files(const fs::path& rule) {
    std::istringstream lines{read_own_file(rule, std::size_t{1} << 30)};
    std::set<fs::path> files;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('/') && line.ends_with(':')) {
            files.insert(line.substr(0, line.size() - 1));
        }
    }
    return files;
}

class Builder {
public:
    explicit Builder(const Design& design) : design_{design} {
        if (design.project) {
            listed_ = list_files(*design.project);
        } else {
            rtl_ = read_rtl(design);
        }
        if (design.samples_inputs) {
            Design plain = design;
            plain.samples_inputs = false;
            rtl_.push_back(sampler_of(plain, read_pins(plain)));
            top_ = sampler_module;
            parameters_.clear();
        }
        if (listed_.core) {
            also_read_ = files_among_cores(listed_, ".core");
        }
    }

    [[nodiscard]] fs::path plugin() {
        return cache_.get(design_.block, design_recipe(), ".so",
                          [this](const fs::path& folder) { return make_plugin(folder); });
    }

    [[nodiscard]] fs::path header() {
        return cache_.get(design_.block, design_recipe(), ".pins", [this](const fs::path& folder) {
            translate(folder);
            return Product{folder / "model/Vtop.h", also_read_};
        });
    }

private:
    // With `unique`, flip-flops start at random and each 'x is random, which shows a missing reset.
    // Verilator 5.032 would reorder the statements of a function that is called right of a `<=`.
    static inline const Command translation{
        "--cc",       "--prefix", "Vtop",        "-O3",    "--output-split", "0",
        "--x-assign", "unique",   "--x-initial", "unique", "-fno-reorder",   "settings.vlt"};

    [[nodiscard]] std::string design_recipe() const {
        std::string text =
            runtime_recipe() + recipe(verilate(translation) + compile_plugin(), rtl_) +
            listed_.recipe() + fmt::format("probing {}\n", static_cast<int>(design_.probing));
        for (const fs::path& core : also_read_) {
            text += core.string() + '\n';
        }
        return text;
    }

    /// They come before ours, so that ours win.
    [[nodiscard]] Command project_arguments() const {
        if (!design_.project) {
            return {};
        }
        // g++ needs time and memory out of proportion for a very long function.
        Command arguments{"--relative-includes", "--output-split-cfuncs", "2000"};
        for (const fs::path& folder : listed_.include_path()) {
            arguments.push_back("-I" + folder.string());
        }
        arguments.emplace_back("-Wno-ENUMVALUE");  // A board gives an enum parameter a number.
        arguments = arguments + listed_.arguments;
        for (const auto& [name, value] : design_.project->parameters) {
            arguments.push_back(fmt::format("-G{}={}", name, value));
        }
        return arguments;
    }

    [[nodiscard]] Command verilate(const Command& job) const {
        const Command warnings{"-Wno-fatal", "-Wno-lint", "-Wno-style", "-Werror-USERERROR",
                               "-Werror-USERFATAL"};
        Command command = Command{"verilator", "--timescale", "1ps/1ps"} + project_arguments() +
                          job + Command{"--Mdir", "model", "--assert", "--no-timing"} + warnings +
                          Command{"--top-module", top_};
        if (design_.tracing) {
            command = command + Command{"--trace", "--trace-structs"};
        }
        if (coverage_folder()) {
            command = command + Command{"--coverage-line", "--coverage-toggle"};
        }
        for (const auto& [name, value] : parameters_) {
            command.push_back(fmt::format("-G{}={}", name, verilog_number(value)));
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
        return {
            "g++", "-std=c++17", "-pipe", "-w", "-fPIC", "-fvisibility=hidden",
            "-ffunction-sections", "-fdata-sections",
#ifdef __x86_64__
            // Each edge clears the wide variables of all functions, and `rep stos` starts slowly.
            "-mstringop-strategy=libcall",
#endif
            "-include", "hooks.inc", fmt::format("-DVM_TRACE={:d}", design_.tracing),
            fmt::format("-DVM_COVERAGE={:d}", coverage_folder().has_value())};
    }

    [[nodiscard]] Command compile_runtime() const {
        return compiler() + Command{"-O1", "-c", "-x", "c++", "runtime.inc", "-o", "runtime.o"};
    }

    [[nodiscard]] Command compile_plugin() const {
        // The counters for toggles can be tens of megabytes of code, too much to optimize.
        const char* level = coverage_folder() ? "-O0" : "-O2";
        return compiler() + Command{level,       "-shared",
                                    "-Imodel",   "unit.cpp",
                                    "runtime.o", "-Wl,--gc-sections,--no-undefined,--wrap=fopen",
                                    "-o",        "plugin.so"};
    }

    [[nodiscard]] std::string runtime_recipe() const {
        return recipe(Command{tool_stamp("verilator"), tool_stamp("g++")} + compile_runtime(),
                      guest_);
    }

    /// Leaves Verilator's C++ in `model`.
    void translate(const fs::path& folder) {
        if (listed_.core) {
            add_core(listed_, design_, folder);
        }
        copy_into(folder, rtl_);
        const Outline outline = outline_of(run(verilate({"-E"}), folder));
        write_file(folder / "initial_blocks.inc", initial_block_list(outline));
        std::string settings = design_.project ? mixed_vector_waivers(outline) : "";
        if (design_.probing != Probing::none) {
            settings += register_list(outline.all_registers,
                                      design_.probing == Probing::write ? "rw" : "rd");
        } else if (!design_.project) {  // No check reads a project's, and keeping them slows it.
            settings += register_list(outline.registers, "rd");
        }
        write_file(folder / "settings.vlt", settings);
        try {
            run(verilate(translation), folder);
        } catch (const InputError& error) {
            if (design_.project) {
                refuse_unknown_names(error.what(), design_, outline);
            }
            throw;
        }
        also_read_.merge(files_outside(folder / "model"));
    }

    /// Returns their objects. Such a file may include the header that bears the top module's name.
    Command compile_dpi_sources(const fs::path& folder, Command headers) {
        write_file(folder / "model" / fmt::format("V{}__Dpi.h", design_.block),
                   "#include \"Vtop__Dpi.h\"\n");
        for (const fs::path& included : listed_.search_path()) {
            headers.insert(headers.end(), {"-iquote", included});
        }
        Command objects;
        for (const fs::path& source : listed_.dpi_sources) {
            objects.push_back(fmt::format("dpi{}.o", objects.size()));
            run(Command{"g++", "-x", source.extension() == ".c" ? "c" : "c++", "-O2", "-fPIC",
                        "-fvisibility=hidden", "-Imodel", "-MMD", "-MF", "dpi.d", "-c", source,
                        "-o", objects.back()} +
                    headers + listed_.compiler_flags,
                folder);
            also_read_.merge(prerequisites_outside(folder / "dpi.d"));
        }
        return objects;
    }

    /// Returns the object of the cold code, if that is too much to be worth optimizing.
    Command write_units(const fs::path& folder,
                        const Command& headers) const {  // NOLINT(*-nodiscard)
        constexpr std::size_t much_code = 1 << 20;
        const auto [hot, cold] = units_of(folder / "model");
        const bool is_split = cold.size() > much_code;
        write_file(folder / "unit.cpp",
                   hot + (is_split ? "" : cold) + "#include \"instance.inc\"\n");
        if (!is_split) {
            return {};
        }
        write_file(folder / "cold.cpp", cold);
        run(compiler() + Command{"-O0", "-Imodel", "-c", "cold.cpp"} + headers, folder);
        return {"cold.o"};
    }

    [[nodiscard]] Product make_plugin(const fs::path& folder) {
        if (isatty(STDERR_FILENO) != 0) {
            fmt::print(stderr, "pqvp: building the RTL of {}; later runs reuse it\n",
                       design_.block);
        }
        translate(folder);
        copy_into(folder, guest_);
        write_file(folder / "pins.inc", pin_list(folder / "model"));

        std::string root = run({"verilator", "--getenv", "VERILATOR_ROOT"}, folder);
        root.erase(root.find_last_not_of('\n') + 1);
        const Command headers{"-I" + root + "/include", "-I" + root + "/include/vltstd"};
        const auto make_runtime = [&](const fs::path& runtime_folder) {
            copy_into(runtime_folder, guest_);
            run(compile_runtime() + headers, runtime_folder);
            return Product{runtime_folder / "runtime.o"};
        };
        fs::copy(cache_.get("runtime", runtime_recipe(), ".o", make_runtime), folder / "runtime.o");
        const Command objects = compile_dpi_sources(folder, headers) + write_units(folder, headers);
        const Command link = compile_plugin() + headers + objects + listed_.linker_flags;
        if (listed_.linker_flags.empty()) {
            run(link, folder);
        } else {
            run(link + Command{"-Wl,--dependency-file=link.d"}, folder);
            also_read_.merge(linked_files(folder / "link.d"));
        }
        return {folder / "plugin.so", also_read_};
    }

    std::string run(const Command& command, const fs::path& folder) const {  // NOLINT(*-nodiscard)
        ToolResult result = run_tool(command, folder);
        if (!result.succeeded) {
            throw InputError{"the RTL of {} does not compile; {} says:{}{}", design_.block,
                             command.front(), first_errors(result.errors),
                             design_.project ? advice_on(result.errors) : ""};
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
    std::string top_ = design_.block;
    std::map<std::string, std::uint64_t> parameters_ = design_.parameters;  ///< Of that.
    std::vector<SourceFile> rtl_;  ///< Of a design in `rtl/`.
    FileList listed_;              ///< Of a project.
    std::set<fs::path> also_read_;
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

std::vector<PinDeclaration> read_pins(const Design& design) {
    return pins_in(Builder{design}.header());
}

}  // namespace pqvp::cosim
