#pragma once

#include <map>
#include <optional>
#include <string>

#include "platform/debug/shared_folder.h"
#include "platform/debug/warnings.h"

namespace pqvp::platform {

/// Serves RISC-V semihosting calls: the console, arguments, the files of `--files`, the simulated
/// clock and the exit status. A call takes one cycle.
class Semihosting {
public:
    Semihosting(Soc& soc, Warnings& warnings);

private:
    using Word = std::uint32_t;

    /// With no descriptor, it is the console.
    using File = Descriptor;

    std::optional<Word> on_ebreak();
    Word serve(Word operation);

    Word open();
    Word write();
    Word read();
    Word read_character();
    Word command_line();
    Word exit(Word reason, Word status);
    Bytes read_console(std::size_t most);
    void write_console(ByteView bytes);

    /// These throw std::system_error for a bad address or handle.
    [[nodiscard]] Word parameter(unsigned index);
    [[nodiscard]] Bytes load(Word address, Word size);
    [[nodiscard]] std::string name_at(unsigned address_index, unsigned length_index);
    void store(Word address, ByteView bytes);
    void store_number(Word address, std::uint64_t value, std::size_t size);
    [[nodiscard]] const File& file();

    [[nodiscard]] std::uint64_t elapsed(std::uint64_t ticks_per_second) const;

    Soc& soc_;
    Warnings& warnings_;
    SharedFolder folder_;
    std::map<Word, File> files_;
    Word argument_ = 0;
    Word last_error_ = 0;
    unsigned reads_past_end_ = 0;
};

}  // namespace pqvp::platform
