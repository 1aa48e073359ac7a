#include "cosim/rtl/plugin/diagnosis.h"

#include <algorithm>
#include <array>

#include "base/names.h"

namespace pqvp::cosim {
namespace {

struct Advice {
    std::string_view symptom;
    std::string_view text;
};

constexpr std::array advice{
    Advice{"Interfaced port on top level",
           "The top module can have only plain ports. Add a module that joins this interface to "
           "its other end, and make that the `top`."},
    Advice{"Cannot find include file", "Add its folder to `includes`."},
    Advice{"Cannot find file containing module",
           "Add its file to `files`, or its folder to `libraries`."},
    Advice{"No Input Verilog file", "`files` names no Verilog source."},
    Advice{"undefined reference to", "Add the source or the library of this function to `files`."},
    Advice{
        "%Error-BLKANDNBLK",
        "Verilator may simulate this wrongly. To take that risk, put -Wno-BLKANDNBLK in a list."}};

}  // namespace

void refuse_unknown_names(std::string_view errors, const Design& design, const Outline& outline) {
    if (errors.find("--top-module") != std::string_view::npos) {
        throw ProjectError{"top", unknown_name("module", design.block, outline.modules)};
    }
    const auto declared = outline.parameters.find(design.block);
    const std::vector<std::string> known =
        declared != outline.parameters.end() ? declared->second : std::vector<std::string>{};
    if (errors.find("Parameters from the command line") != std::string_view::npos) {
        for (const auto& [name, value] : design.project->parameters) {
            if (std::ranges::count(known, name) == 0) {
                throw ProjectError{"parameters", unknown_name("parameter", name, known)};
            }
        }
    }
}

std::string advice_on(std::string_view errors) {
    for (const auto& [symptom, text] : advice) {
        if (errors.find(symptom) != std::string_view::npos) {
            return '\n' + std::string{text};
        }
    }
    return "";
}

}  // namespace pqvp::cosim
