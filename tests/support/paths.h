#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace pqvp::test {

std::filesystem::path source_dir();
std::filesystem::path build_dir();

/// A file of the optional folder of official vectors, such as "vectors/saber/saber.rsp".
std::optional<std::filesystem::path> shared_file(std::string_view relative);

/// A new folder that goes away with this object.
class ScratchDir {
public:
    ScratchDir();
    ScratchDir(const ScratchDir&) = delete;
    ScratchDir& operator=(const ScratchDir&) = delete;
    ~ScratchDir();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / name;
    }

    /// Makes a file in here, and gives its path.
    std::filesystem::path write(std::string_view name, std::string_view content);

private:
    std::filesystem::path path_;
};

}  // namespace pqvp::test
