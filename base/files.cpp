#include "base/files.h"

#include "base/file_reader.h"
#include "base/inputs.h"
#include "base/output_file.h"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

template <typename Reader>
std::string read_whole(const fs::path& path, std::size_t limit) {
    Reader reader{path, limit};
    std::string content;
    for (std::string piece = reader.read(); !piece.empty(); piece = reader.read()) {
        content += piece;
    }
    return content;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit) {
    note_input(path);
    return read_own_file(path, limit);
}

std::string read_own_file(const fs::path& path, std::size_t limit) {
    return read_whole<FileReader>(path, limit);
}

std::string read_text_file(const fs::path& path, std::size_t limit) {
    return read_whole<TextReader>(path, limit);
}

void write_file(const fs::path& path, std::string_view content) {
    OutputFile file{path};
    file.write(content);
    file.commit();
}

}  // namespace pqvp
