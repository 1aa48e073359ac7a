#pragma once

#include <filesystem>
#include <string>

#include "tests/support/program.h"

namespace pqvp::test {

/// The page's document after headless Chromium has run its scripts.
inline std::string render(const std::filesystem::path& page) {
    const ScratchDir profile;
    return run_program({"chromium", "--headless", "--no-sandbox", "--disable-gpu",
                        "--disable-background-networking", "--disable-component-update",
                        "--user-data-dir=" + profile.path().string(), "--dump-dom",
                        "file://" + page.string()})
        .out;
}

}  // namespace pqvp::test
