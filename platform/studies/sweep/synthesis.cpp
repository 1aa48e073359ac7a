#include "platform/studies/sweep/synthesis.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <boost/json/parse.hpp>

#include "base/files.h"
#include "base/names.h"
#include "cosim/rtl/plugin/cache.h"
#include "cosim/rtl/plugin/sources.h"
#include "cosim/rtl/plugin/tool.h"
#include "platform/formats/report/json.h"
#include "platform/studies/process/child.h"

namespace pqvp::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_output = 64 << 20;
constexpr std::string_view how_to_get_yosys =
    "area needs a Yosys with read_slang, which Debian's 0.23 lacks. Run 'micromamba create -p "
    "~/yosys -c conda-forge yosys', and add ~/yosys/bin to PATH";

bool asks_for_quick_mapping(const cosim::SourceFile& file) {
    return file.text.find("(* quick_mapping *)") != std::string::npos;
}

std::string script_for(const cosim::Design& design, const std::vector<cosim::SourceFile>& files) {
    std::string read =
        "read_slang --ignore-assertions --unroll-limit 1000000 --top " + design.block;
    for (const auto& [name, value] : design.parameters) {
        read += fmt::format(" -G {}={}", name, value);
    }
    std::set<std::string> folders;
    for (const cosim::SourceFile& file : files) {
        if (file.name.string().find_first_of(" \t\n;#\"") != std::string::npos) {
            throw InputError{"Yosys cannot take the file name {}", file.origin.string()};
        }
        if (folders.insert(file.name.parent_path()).second) {
            read += " -I " + file.name.parent_path().string();
        }
        if (file.name.extension() == ".sv" || file.name.extension() == ".v") {
            read += ' ' + file.name.string();
        }
    }
    if (std::ranges::any_of(files, asks_for_quick_mapping)) {
        read += "\nscratchpad -set abc9.script +&if,-W,300";
    }
    return read +
           "\nsynth_xilinx -family xc7 -flatten -noiopad -noclkbuf\n"
           "tee -o statistics.json stat -json\n"
           "delete t:FD* t:LD* t:RAM* t:SRL* t:DSP*\n"  // Each path ends at one of these.
           "tee -o longest_path.txt ltp\n";
}

std::string first_complaint(const std::string& log) {
    const std::size_t at = lower_case(log).find("error");
    const std::size_t line = at == std::string::npos ? 0 : log.rfind('\n', at) + 1;
    return log.substr(line, log.find('\n', line) - line);
}

fs::path run_yosys(const fs::path& folder, const SynthesisOptions& options) {
    const cosim::ToolResult result =
        cosim::run_tool({"yosys", "-q", "-s", "synthesis.ys"}, folder,
                        {.seconds = options.seconds, .mebibytes = options.mebibytes});
    if (result.timed_out) {
        throw InputError{"synthesis passed the --area-seconds of {}", options.seconds};
    }
    if (!result.succeeded) {
        throw InputError{"synthesis failed, or passed the --area-memory of {} MiB: {}",
                         options.mebibytes, first_complaint(result.output + result.errors)};
    }
    const Area area = Area::from_yosys(read_own_file(folder / "statistics.json", largest_output),
                                       read_own_file(folder / "longest_path.txt", largest_output));
    write_file(folder / "block.area", json_text(area.to_json()));
    return folder / "block.area";
}

RunResult synthesize_one(const Instance& block, const SynthesisOptions& options) {
    const cosim::Design design = block.design(options.rtl_sources);
    const std::vector<cosim::SourceFile> files = cosim::read_rtl(design);
    const std::string script = script_for(design, files);
    const fs::path saved = cosim::Cache::from_environment().get(
        design.block, cosim::recipe({cosim::tool_stamp("yosys"), script}, files), ".area",
        [&](const fs::path& folder) {
            cosim::copy_into(folder, files);
            write_file(folder / "synthesis.ys", script);
            return cosim::Product{run_yosys(folder, options)};
        });
    return {.extra = {{"area", boost::json::parse(read_own_file(saved, largest_output))}}};
}

std::string setting_of(const Instance& block) {
    std::string text = block.name;
    for (const Parameter& parameter : block.settings) {
        text += fmt::format(" {}", parameter.value);
    }
    return text;
}

}  // namespace

std::vector<Synthesis> synthesize(const std::vector<Instance>& blocks,
                                  const SynthesisOptions& options) {
    if (!cosim::has_tool("yosys")) {
        return std::vector<Synthesis>(blocks.size(), {.problem = std::string{how_to_get_yosys}});
    }
    std::map<std::string, std::size_t> places;
    std::vector<Child::Work> work;
    for (const Instance& block : blocks) {
        if (places.emplace(setting_of(block), work.size()).second) {
            work.emplace_back([&] { return synthesize_one(block, options); });
        }
    }
    const std::vector<RunResult> outcomes = run_in_children(work, options.jobs, "synthesis");

    std::vector<Synthesis> results;
    for (const Instance& block : blocks) {
        const RunResult& outcome = outcomes[places.at(setting_of(block))];
        Synthesis& result = results.emplace_back();
        if (outcome.verdict.passed()) {
            result.area = Area::from_json(outcome.extra.at("area"));
        } else if (outcome.verdict.message.find("read_slang") != std::string::npos) {
            result.problem = how_to_get_yosys;
        } else {
            result.problem = block.name + ": " + outcome.verdict.message;
        }
    }
    return results;
}

}  // namespace pqvp::platform
