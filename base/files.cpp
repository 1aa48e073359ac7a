#include "base/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>
#include <utility>

#include <boost/locale/encoding_utf.hpp>

#include "base/error.h"
#include "base/inputs.h"
#include "base/output_file.h"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

std::string utf16_to_utf8(std::string_view bytes, bool big_endian) {
    std::u16string units;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
        const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
        units += static_cast<char16_t>(high << 8 | low);
    }
    return boost::locale::conv::utf_to_utf<char>(units);
}

std::string without_byte_order_mark(std::string text) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        return utf16_to_utf8(std::string_view{text}.substr(2), text[0] == '\xfe');
    }
    if (text.starts_with("\xef\xbb\xbf")) {
        text.erase(0, 3);
    }
    return text;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit) {
    note_input(path);
    return read_own_file(path, limit);
}

std::string read_own_file(const fs::path& path, std::size_t limit) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(path.c_str(), "rbe"),
                                                               std::fclose};
    const auto too_large = [&] {
        return InputError{"{}: larger than the limit of {} bytes", path.string(), limit};
    };
    std::error_code has_no_size;
    if (fs::file_size(path, has_no_size) > limit && !has_no_size) {
        throw too_large();
    }
    std::string content;
    std::array<char, 1 << 16> chunk{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
        if (count > limit - content.size()) {
            throw too_large();
        }
        content.append(chunk.data(), count);
    }
    if (!file || std::ferror(file.get()) != 0) {
        throw InputError{"{}: cannot read: {}", path.string(), std::strerror(errno)};
    }
    return content;
}

std::string read_text_file(const fs::path& path, std::size_t limit) {
    std::string text = without_byte_order_mark(read_file(path, limit));
    std::size_t kept = 0;
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') {
            text[kept++] = letter == '\r' ? '\n' : letter;
        }
        previous = letter;
    }
    text.resize(kept);
    return text;
}

void write_file(const fs::path& path, std::string_view content) {
    OutputFile file{path};
    file.write(content);
    file.commit();
}

}  // namespace pqvp
