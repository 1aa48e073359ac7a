#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace pqvp {

/// Reads a text file of any length line by line, in the forms that read_text_file() takes.
/// Of UTF-16, only ASCII survives. Failures throw InputError.
class LineReader {
public:
    LineReader(const std::filesystem::path& path, std::size_t longest_line);

    /// Without its ending. Nothing at the end of the file.
    std::optional<std::string> next();

    /// Of the last line given, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

private:
    enum class Encoding { utf8, utf16_little, utf16_big };

    int next_byte();
    int next_letter();

    std::string path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::size_t longest_line_;
    Encoding encoding_ = Encoding::utf8;
    bool after_return_ = false;
    std::size_t number_ = 0;
};

}  // namespace pqvp
