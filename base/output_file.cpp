#include "base/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.h"

namespace pqvp {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_{std::move(path)}, target_{path_}, draft_{path_} {
    std::error_code ignored;
    const fs::file_status status = fs::status(path_, ignored);
    const bool is_own_descriptor = path_.string().starts_with("/dev/std");
    if (!is_own_descriptor && (!fs::exists(status) || fs::is_regular_file(status))) {
        if (fs::exists(status)) {
            target_ = fs::canonical(path_);  // A symbolic link stays one.
        }
        static unsigned drafts = 0;
        draft_ = fmt::format("{}.{}-{}.part", target_.string(), getpid(), drafts++);
    }
    stream_ = std::fopen(draft_.c_str(), is_own_descriptor ? "abe" : "wbe");
    if (stream_ == nullptr) {
        fail();
    }
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) {
        static_cast<void>(std::fclose(stream_));
    }
    if (draft_ != target_) {
        std::error_code ignored;
        fs::remove(draft_, ignored);
    }
}

void OutputFile::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) {
        fail();
    }
}

void OutputFile::commit() {
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) {
        fail();
    }
    if (draft_ != target_ && std::rename(draft_.c_str(), target_.c_str()) != 0) {
        fail();
    }
}

void OutputFile::fail() const {
    throw InputError{"{}: cannot write: {}", path_.string(), std::strerror(errno)};
}

}  // namespace pqvp
