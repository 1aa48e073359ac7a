#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "base/files.h"
#include "tests/support/program.h"

namespace pqvp::test {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

inline const std::string scenarios_elf = build_dir() / "tests/platform/run/scenarios.elf";
inline const std::string hosted_elf = build_dir() / "tests/platform/run/hosted.elf";

inline Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline std::string content_of(const std::filesystem::path& path) {
    return read_file(path, std::size_t{1} << 24);
}

/// `name` is that of a function in scenarios.c or mistakes.c.
inline Outcome run_scenario(const std::string& name, const Words& options = {}) {
    return run_pqvp(Words{"run", scenarios_elf} + options, {.input = name + '\n'});
}

/// "FILE:LINE" of the comment `/* tag */` in a file of this folder.
inline std::string tagged_line(const std::string& file, const std::string& tag) {
    const std::string text = content_of(source_dir() / "tests/platform/run" / file);
    const std::string before = text.substr(0, text.find("/* " + tag + " */"));
    return file + ':' + std::to_string(std::ranges::count(before, '\n') + 1);
}

}  // namespace pqvp::test
