#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/file_reader.h"

namespace pqvp {

/// Reads a text file of any length line by line. Failures throw InputError.
class LineReader {
public:
    LineReader(const std::filesystem::path& path, std::size_t longest_line)
        : path_{path.string()}, text_{path}, longest_line_{longest_line} {}

    /// Without its ending. Nothing at the end of the file.
    std::optional<std::string> next();

    /// Of the last line given, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

private:
    bool has_more();

    std::string path_;
    TextReader text_;
    std::size_t longest_line_;
    std::string piece_;
    std::size_t used_ = 0;  ///< Of `piece_`.
    std::size_t number_ = 0;
};

}  // namespace pqvp
