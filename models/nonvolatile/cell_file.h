#pragma once

#include <filesystem>

#include "base/bytes.h"
#include "base/descriptor.h"

namespace pqvp::models {

/// The file behind a non-volatile memory: its bytes, and nothing else. What a short file lacks is
/// blank. Failures throw InputError.
class CellFile {
public:
    /// A file that is to be written is made if need be, and locked against other runs.
    enum class Mode { read, read_write };

    CellFile(std::filesystem::path path, Mode mode);

    void read_into(std::span<std::uint8_t> cells);

    /// Brings a part up to date. On return the system has it, so it outlives this process.
    void store(ByteView cells, std::size_t offset, std::size_t size);

private:
    void write(ByteView bytes, std::size_t offset);
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    Descriptor output_;
    std::size_t length_ = 0;
};

}  // namespace pqvp::models
