#include "base/line_reader.h"

#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/inputs.h"

namespace pqvp {

LineReader::LineReader(const std::filesystem::path& path, std::size_t longest_line)
    : path_{path.string()},
      file_{std::fopen(path.c_str(), "rbe"), std::fclose},
      longest_line_{longest_line} {
    if (!file_) {
        throw InputError{"{}: cannot read: {}", path_, std::strerror(errno)};
    }
    note_input(path);
    // Neither byte of a UTF-16 mark occurs in UTF-8.
    const int first = next_byte();
    if (first == 0xff || first == 0xfe) {
        encoding_ = first == 0xff ? Encoding::utf16_little : Encoding::utf16_big;
        next_byte();
    } else {
        static_cast<void>(std::ungetc(first, file_.get()));
    }
}

std::optional<std::string> LineReader::next() {
    int letter = next_letter();
    if (after_return_ && letter == '\n') {
        letter = next_letter();
    }
    if (letter == EOF) {
        return std::nullopt;
    }
    ++number_;
    std::string line;
    for (; letter != EOF && letter != '\n' && letter != '\r'; letter = next_letter()) {
        if (line.size() == longest_line_) {
            throw InputError{"{}:{}: longer than the limit of {} bytes for a line", path_, number_,
                             longest_line_};
        }
        line += static_cast<char>(letter);
    }
    after_return_ = letter == '\r';
    // Files that were joined have a mark in the middle too.
    return line.starts_with("\xef\xbb\xbf") ? line.substr(3) : std::move(line);
}

int LineReader::next_byte() {
    const int byte = getc_unlocked(file_.get());
    if (byte == EOF && std::ferror(file_.get()) != 0) {
        throw InputError{"{}: cannot read: {}", path_, std::strerror(errno)};
    }
    return byte;
}

int LineReader::next_letter() {
    const int first = next_byte();
    if (encoding_ == Encoding::utf8 || first == EOF) {
        return first;
    }
    const int second = next_byte();
    const auto [high, low] =
        encoding_ == Encoding::utf16_big ? std::pair{first, second} : std::pair{second, first};
    return high == 0 && low < 0x80 ? low : '?';
}

}  // namespace pqvp
