#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string_view>

namespace pqvp {

/// A file that appears whole or not at all. Opening it early finds a bad path before the work.
/// A device or a pipe, such as /dev/stdout, is written directly. Failures throw InputError.
class OutputFile {
public:
    /// What commit() does if this process has read the file that is there.
    enum class IfInput { replace, refuse };

    explicit OutputFile(std::filesystem::path path, IfInput if_input = IfInput::replace);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view text);

    /// Puts the file in its place. Without this, what was there before stays.
    void commit();

    /// Where the content grows until commit(), for a library that opens files itself. Until this is
    /// asked for, the draft has no name, and so not even a killed process leaves it behind.
    const std::filesystem::path& draft_path();

private:
    int open_draft();
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::filesystem::path target_;
    std::filesystem::path draft_;
    IfInput if_input_;
    bool nameless_ = false;
    std::FILE* stream_ = nullptr;
};

/// The number of the descriptor that a path such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_named(const std::filesystem::path& path);

/// Fills the places of closed standard streams, which the next files opened would otherwise take.
/// Writing to a closed standard output still fails.
void reserve_standard_streams();

}  // namespace pqvp
