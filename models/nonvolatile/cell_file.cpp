#include "models/nonvolatile/cell_file.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/files.h"

namespace pqvp::models {

CellFile::CellFile(std::filesystem::path path, Mode mode) : path_{std::move(path)} {
    if (std::error_code ignored; exists(path_, ignored) && !is_regular_file(path_, ignored)) {
        throw InputError{"{} is no regular file", path_.string()};
    }
    if (mode == Mode::read) {
        return;
    }
    output_ = Descriptor{open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)};
    if (!output_) {
        fail();
    }
    if (flock(output_.get(), LOCK_EX | LOCK_NB) != 0) {
        throw InputError{"{} is in use by another run or another memory", path_.string()};
    }
}

void CellFile::read_into(std::span<std::uint8_t> cells) {
    std::error_code error;
    const std::uintmax_t size = file_size(path_, error);
    if (error == std::errc::no_such_file_or_directory) {
        return;
    }
    if (!error && size > cells.size()) {
        throw InputError{"{} has {} bytes, and the memory only {}", path_.string(), size,
                         cells.size()};
    }
    const std::string content = read_file(path_, cells.size());
    std::ranges::copy(content, cells.begin());
    length_ = content.size();
}

void CellFile::store(ByteView cells, std::size_t offset, std::size_t size) {
    if (output_) {
        // The end comes first: a write past it would leave a hole of zeros, which are not blank.
        write(cells.subspan(length_), length_);
        length_ = cells.size();
        write(cells.subspan(offset, size), offset);
    }
}

void CellFile::write(ByteView bytes, std::size_t offset) {
    while (!bytes.empty()) {
        const ssize_t count =
            pwrite(output_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0) {
            fail();
        }
        bytes = bytes.subspan(count);
        offset += count;
    }
}

void CellFile::fail() const {
    throw InputError{"{}: cannot write: {}", path_.string(), std::strerror(errno)};
}

}  // namespace pqvp::models
