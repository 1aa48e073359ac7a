#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace pqvp {

/// A file that appears whole or not at all. Opening it early finds a bad path before the work.
/// A device or a pipe, such as /dev/stdout, is written directly. Failures throw InputError.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view text);

    /// Puts the file in its place. Without this, what was there before stays.
    void commit();

    /// Where the content grows until commit(), for a library that opens files itself.
    [[nodiscard]] const std::filesystem::path& draft_path() const { return draft_; }

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::FILE* stream_ = nullptr;
};

}  // namespace pqvp
