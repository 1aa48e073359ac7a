#include "base/file_reader.h"

#include <fcntl.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/inputs.h"

namespace pqvp {

FileReader::FileReader(const std::filesystem::path& path, std::size_t limit)
    : path_{path.string()}, file_{open(path.c_str(), O_RDONLY | O_CLOEXEC)}, limit_{limit} {
    if (!file_) {
        throw InputError{"{}: cannot read: {}", path_, std::strerror(errno)};
    }
    std::error_code has_no_size;
    if (const std::uintmax_t size = file_size(path, has_no_size); !has_no_size) {
        check_size(size);
    }
}

std::string FileReader::read() {
    constexpr std::size_t most = std::size_t{1} << 16;
    const auto piece = std::make_unique_for_overwrite<char[]>(most);
    const ssize_t count = ::read(file_.get(), piece.get(), most);
    if (count < 0) {
        throw InputError{"{}: cannot read: {}", path_, std::strerror(errno)};
    }
    check_size(size_ += count);
    return {piece.get(), static_cast<std::size_t>(count)};
}

void FileReader::check_size(std::uintmax_t size) const {
    if (size > limit_) {
        throw InputError{"{}: larger than the limit of {} bytes", path_, limit_};
    }
}

TextReader::TextReader(const std::filesystem::path& path, std::size_t limit)
    : file_{path, limit}, undecoded_{file_.read()} {
    note_input(path);
    if (undecoded_.starts_with("\xef\xbb\xbf")) {
        undecoded_.erase(0, 3);
    } else if (undecoded_.starts_with('\xff') || undecoded_.starts_with('\xfe')) {
        // Neither byte occurs in UTF-8. iconv takes the byte order from the mark, and drops it.
        iconv_t converter = iconv_open("UTF-8//IGNORE", "UTF-16");
        if (reinterpret_cast<std::intptr_t>(converter) == -1) {
            throw InputError{"{}: cannot read UTF-16: {}", path.string(), std::strerror(errno)};
        }
        from_utf16_.reset(converter);
    }
}

std::string TextReader::read() {
    std::string text;
    while (true) {
        for (const char letter : decode()) {
            if (!std::exchange(after_return_, letter == '\r') || letter != '\n') {
                text += letter == '\r' ? '\n' : letter;
            }
        }
        if (!text.empty()) {
            return text;
        }
        const std::string piece = file_.read();
        if (piece.empty()) {
            return text;
        }
        undecoded_ += piece;
    }
}

/// Leaves a letter that is cut short for the next piece.
std::string TextReader::decode() {
    if (!from_utf16_) {
        return std::exchange(undecoded_, {});
    }
    std::string text(2 * undecoded_.size(), '\0');
    char* from = undecoded_.data();
    char* to = text.data();
    std::size_t left = undecoded_.size();
    std::size_t room = text.size();
    iconv(from_utf16_.get(), &from, &left, &to, &room);
    undecoded_.erase(0, undecoded_.size() - left);
    text.resize(text.size() - room);
    return text;
}

}  // namespace pqvp
