#include "cosim/rtl/plugin/fusesoc.h"

#include <sstream>

#include "base/error.h"
#include "base/files.h"
#include "cosim/rtl/plugin/tool.h"

namespace pqvp::cosim {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> core_roots(const FileList& files) {
    std::vector<fs::path> roots = files.folders;
    roots.push_back(files.core->parent_path());
    return roots;
}

/// The value of the top-level key `name`, such as "acme:ip:timer:1.0".
std::string core_name(const fs::path& core) {
    std::istringstream lines{read_text_file(core, 16 << 20)};
    for (std::string line; std::getline(lines, line);) {
        const std::size_t first = line.find_first_not_of(" \t\"'", line.find(':') + 1);
        if (line.starts_with("name") && first != std::string::npos) {
            return line.substr(first, line.find_first_of(" \t\"'", first) - first);
        }
    }
    throw InputError{"{} has no `name`, so it is no FuseSoC core", core.string()};
}

/// A default target is written for dependents, and often names no top module. Returns the name.
std::string write_dependent_core(const fs::path& folder, const std::string& core,
                                 const std::string& top) {
    constexpr const char* name = "pqvp:board:instance:0";
    fs::create_directory(folder);
    write_file(folder / "instance.core",
               fmt::format("CAPI=2:\nname: {}\nfilesets: {{ip: {{depend: ['{}']}}}}\n"
                           "targets: {{default: {{filesets: [ip], toplevel: '{}'}}}}\n",
                           name, core, top));
    return name;
}

/// FuseSoC writes a path to a line, and quotes none.
std::string with_quotes(const fs::path& list) {
    std::istringstream lines{read_own_file(list, 16 << 20)};
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        for (const std::string_view folder_option : {"+incdir+", "-CFLAGS -I"}) {
            if (line.starts_with(folder_option)) {
                line = "\"-I" + line.substr(folder_option.size()) + '"';
            }
        }
        const bool is_path = !line.empty() && line.find_first_of("-+\"") != 0;
        text += (is_path ? '"' + line + '"' : line) + '\n';
    }
    return text;
}

}  // namespace

std::set<fs::path> files_among_cores(const FileList& files, std::string_view ending) {
    std::set<fs::path> found;
    for (const fs::path& root : core_roots(files)) {
        for (const fs::path& path : fs::recursive_directory_iterator{
                 root, fs::directory_options::skip_permission_denied}) {
            if (path.string().ends_with(ending)) {
                found.insert(path);
            }
        }
    }
    return found;
}

void add_core(FileList& files, const Design& design, const fs::path& folder) {
    const Project& project = *design.project;
    // An empty configuration keeps out libraries whose changes the cache would not see.
    write_file(folder / "fusesoc.conf", "[main]\ncache_root = fusesoc_cache\n");
    std::vector<std::string> command{"fusesoc", "--monochrome", "--config", "fusesoc.conf"};
    for (const fs::path& root : core_roots(files)) {
        command.insert(command.end(), {"--cores-root", root});
    }
    std::string name = core_name(*files.core);
    if (project.target == "default") {
        name = write_dependent_core(folder / "dependent", name, design.block);
        command.insert(command.end(), {"--cores-root", "dependent"});
    }
    command.insert(command.end(), {"run", "--setup", "--no-export", "--tool", "verilator",
                                   "--target", project.target, "--work-root", "core", name});
    const ToolResult result = run_tool(command, folder);
    if (result.succeeded) {
        for (const fs::path& path : fs::directory_iterator{folder / "core"}) {
            if (path.extension() == ".vc") {
                return add_list(files, project, path, with_quotes(path));
            }
        }
    }
    const std::string log = result.output + result.errors;
    const std::size_t error = log.find("ERROR");
    throw InputError{"FuseSoC cannot set up the target '{}' of {}:\n{:.2000}", project.target,
                     files.core->string(), log.substr(error != std::string::npos ? error : 0)};
}

}  // namespace pqvp::cosim
