#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/parameters.h"

namespace pqvp::cosim {

/// Folders that stand in for `rtl/NAME/`, by NAME.
using RtlSources = std::map<std::string, std::filesystem::path>;

/// A user's sources, which are read where they lie. Names may hold variables.
struct Project {
    std::filesystem::path folder;    ///< What the names are relative to.
    std::vector<std::string> files;  ///< Sources, lists, DPI sources, images, or a FuseSoC core.
    std::vector<std::string> includes;
    std::vector<std::string> libraries;
    std::vector<std::string> defines;               ///< NAME, or NAME=VALUE.
    std::map<std::string, std::string> parameters;  ///< As Verilog literals.
    std::map<std::string, std::string> variables;   ///< They come before the environment's.
    std::string target = "default";                 ///< Of a FuseSoC core.
};

/// A mistake in one key of a project's description, such as `includes`.
struct ProjectError : InputError {
    ProjectError(std::string_view wrong_key, std::string_view cause)
        : InputError{"{}", cause}, key{wrong_key} {}

    std::string key;
};

/// What can be done to every flip-flop. Each step is slower to run.
enum class Probing { none, read, write };

/// What to Verilate: the module `block` of a project, or else that in `rtl/BLOCK/`. The latter may
/// use `rtl/common/`, and the folders that its file `uses.txt` names, one to a line.
struct Design {
    std::string block;
    std::map<std::string, std::uint64_t> parameters;  ///< By their names in the RTL.
    RtlSources sources;
    bool tracing = false;  ///< Needed for a waveform. It is slower to build and to run.
    std::optional<Project> project;
    Probing probing = Probing::none;
    bool samples_inputs = false;  ///< For speed; see sampling.h. It moves all signals a level down.

    /// The design of `settings.block()`. The setting `foo_bar` is the RTL parameter `FooBar`.
    static Design of(const Parameters& settings, RtlSources sources = {}, bool tracing = false);
};

/// Of 32 bits, or of 64 if it needs them.
std::string verilog_number(std::uint64_t value);

}  // namespace pqvp::cosim
