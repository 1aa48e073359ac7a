#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/program.h"

namespace pqvp::test {

using Words = std::vector<std::string>;

inline std::string cpu_firmware(const std::string& name) {
    return build_dir() / "tests/models/cpu" / ("cpu_" + name + ".elf");
}

inline Outcome run_firmware(const std::string& name, Words options, const std::string& input = "") {
    options.insert(options.begin(), {"run", cpu_firmware(name), "--max-cycles", "30000000"});
    return run_pqvp(options, {.input = input});
}

/// Runs it with `options`, and expects the same console and counts with each variation.
inline Outcome run_alike(const std::string& name, const Words& options, const Words& variations,
                         const std::string& input = "") {
    Outcome first = run_firmware(name, options, input);
    EXPECT_EQ(first.status, 0) << first;
    for (const std::string& variation : variations) {
        Words varied = options;
        varied.push_back(variation);
        const Outcome other = run_firmware(name, varied, input);
        EXPECT_EQ(other.status, 0) << variation << other;
        EXPECT_EQ(other.out, first.out) << variation;
        EXPECT_EQ(other.text("/cycles"), first.text("/cycles")) << variation;
        EXPECT_EQ(other.text("/instructions"), first.text("/instructions")) << variation;
    }
    return first;
}

inline const Words every_core{"--engine=interp", "--quantum=1", "--quantum=100", "--rtl=cpu"};

}  // namespace pqvp::test
