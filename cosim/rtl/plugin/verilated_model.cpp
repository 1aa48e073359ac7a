#include "cosim/rtl/plugin/verilated_model.h"

#include <fmt/core.h>

#include <sstream>

#include "base/files.h"

namespace pqvp::cosim {
namespace {

namespace fs = std::filesystem;

std::istringstream lines_of(const fs::path& file) {
    return std::istringstream{read_own_file(file, std::size_t{1} << 30)};
}

/// Verilator 5.006 makes a comment of the call that lists a variable of many dimensions:
/// `//UNSUP scope.varInsert(final, "name", &(variable), false, type...);`. This lists its bytes.
std::string listed_as_bytes(const std::string& line) {
    const std::size_t call = line.find("__Vscope");
    const std::size_t variable = line.rfind("&(") + 1;
    const std::size_t end = line.rfind("), false") + 1;
    return fmt::format("{}, false, VLVT_UINT8, VLVF_PUB_RD, 2, 7, 0, 0, int(sizeof{}) - 1);",
                       line.substr(call, end - call), line.substr(variable, end - variable));
}

}  // namespace

std::string pin_list(const fs::path& model) {
    std::string list;
    std::istringstream lines = lines_of(model / "Vtop.h");
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words{line};  // Such as `VL_IN8(&clk_i,0,0);`.
        std::string macro;
        std::string name;
        int high = 0;
        int low = 0;
        char comma = 0;
        std::getline(words >> std::ws, macro, '&');
        std::getline(words, name, ',');
        const bool is_pin = macro.starts_with("VL_IN") || macro.starts_with("VL_OUT");
        if (is_pin && !macro.ends_with("((") && words >> high >> comma >> low) {
            list += fmt::format("PQVP_PIN({}, {}, {})\n", name, high - low + 1,
                                macro.starts_with("VL_IN"));
        }
    }
    return list;
}

std::string unit_of(const fs::path& model) {
    std::string code;
    for (const fs::path& file : std::set<fs::path>{fs::directory_iterator{model}, {}}) {
        if (file.extension() != ".cpp") {
            continue;
        }
        std::istringstream lines = lines_of(file);
        for (std::string line; std::getline(lines, line);) {
            const bool is_left_out = line.find("//UNSUP __Vscope") != std::string::npos &&
                                     line.find("), false") != std::string::npos;
            code += (is_left_out ? listed_as_bytes(line) : line) + '\n';
        }
    }
    return code + "#include \"instance.inc\"\n";
}

std::set<fs::path> files_outside(const fs::path& model) {
    const fs::path folder = (model / "..").lexically_normal();
    std::set<fs::path> files;
    std::istringstream lines = lines_of(model / "Vtop__verFiles.dat");
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("S ") || !line.ends_with('"')) {  // A source: S SIZE ... "PATH"
            continue;
        }
        line.pop_back();
        const fs::path path = (folder / line.substr(line.rfind('"') + 1)).lexically_normal();
        const bool is_ours = path.string().starts_with(folder.string());
        // A path with a space is listed a second time, cut short. Verilator itself is in the
        // recipe.
        if (!is_ours && fs::is_regular_file(path) && path.filename() != "verilator_bin") {
            files.insert(path);
        }
    }
    return files;
}

}  // namespace pqvp::cosim
