#pragma once

#include <string>
#include <vector>

#include "tests/support/program.h"

namespace pqvp::test {

/// Runs probe.c on a board with these tables, which begin in line 2. PLUGIN stands for the model.
inline Outcome run_probe(std::string tables, const std::string& experiments,
                         std::vector<std::string> options = {}) {
    const std::filesystem::path folder = build_dir() / "tests/platform/netlist";
    if (const std::size_t at = tables.find("PLUGIN"); at != std::string::npos) {
        tables.replace(at, 6, "plugin = '" + (folder / "probe_model.so").string() + "'");
    }
    ScratchDir scratch;
    options.insert(options.begin(), {"run", folder / "probe.elf", "--board",
                                     scratch.write("b.toml", "format = 1\n" + tables)});
    return run_pqvp(options, {.input = experiments + " .0\n"});
}

}  // namespace pqvp::test
