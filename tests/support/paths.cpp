#include "tests/support/paths.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/output_file.h"

namespace pqvp::test {

namespace fs = std::filesystem;

fs::path source_dir() {
    return PQVP_SOURCE_DIR;
}

fs::path build_dir() {
    return PQVP_BUILD_DIR;
}

std::optional<fs::path> shared_file(std::string_view relative) {
    const fs::path path = fs::path{PQVP_SHARED_DIR} / relative;
    return fs::exists(path) ? std::optional{path} : std::nullopt;
}

ScratchDir::ScratchDir() {
    // The space finds any path that reaches a shell or a makefile unquoted.
    std::string pattern = fs::temp_directory_path() / "pqvp test XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::system_error{errno, std::generic_category(), pattern};
    }
    path_ = pattern;
}

ScratchDir::~ScratchDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchDir::write(std::string_view name, std::string_view content) {
    OutputFile file{path_ / name};
    file.write(content);
    file.commit();
    return path_ / name;
}

}  // namespace pqvp::test
