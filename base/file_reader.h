// Files of any length, piece by piece. Failures throw InputError.
#pragma once

#include <iconv.h>

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>

#include "base/descriptor.h"

namespace pqvp {

class FileReader {
public:
    /// Refuses a file of more than `limit` bytes.
    FileReader(const std::filesystem::path& path, std::size_t limit);

    /// Empty only at the end.
    std::string read();

private:
    void check_size(std::uintmax_t size) const;

    std::string path_;
    Descriptor file_;
    std::size_t limit_;
    std::size_t size_ = 0;
};

/// Gives text without a byte-order mark, and with every line ending as "\n". UTF-16 with a mark,
/// as Windows tools write it, becomes UTF-8. The file is an input of the run (see inputs.h).
class TextReader {
public:
    explicit TextReader(const std::filesystem::path& path,
                        std::size_t limit = std::numeric_limits<std::size_t>::max());

    /// Empty only at the end.
    std::string read();

private:
    std::string decode();

    FileReader file_;
    std::string undecoded_;
    std::unique_ptr<void, int (*)(iconv_t)> from_utf16_{nullptr, iconv_close};
    bool after_return_ = false;
};

}  // namespace pqvp
