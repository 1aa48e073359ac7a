#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/support/program.h"

namespace pqvp::test {

using testing::ContainsRegex;
using testing::HasSubstr;

inline std::string stage_elf(const std::string& name) {
    return build_dir() / "tests/platform/stages" / (name + ".elf");
}

/// What GDB prints for these commands, on a run of `elf` with these options.
inline std::string debug_stage(const std::string& elf, std::vector<std::string> options,
                               const std::vector<std::string>& commands) {
    options.insert(options.begin(), {pqvp_path(), "run", elf, "--gdb=0"});
    Program pqvp{options, {.input = "x"}};
    std::vector<std::string> words{
        "gdb-multiarch", "-nx",
        "-batch",        elf,
        "-ex",           "target remote 127.0.0.1:" + pqvp.await("127.0.0.1:")};
    for (const std::string& command : commands) {
        words.insert(words.end(), {"-ex", command});
    }
    const Outcome gdb = run_program(words);
    return gdb.out + gdb.err;
}

}  // namespace pqvp::test
