// NIST's .rsp files: records of `name = value` lines.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "base/line_reader.h"
#include "cosim/golden/common/scheme.h"

namespace pqvp::cosim {

struct NumberedRecord {
    std::uint64_t count = 0;
    golden::Record fields;
};

/// Reads one record at a time, so a file may have any length.
class RspReader {
public:
    RspReader(const golden::Scheme& scheme, const std::filesystem::path& path);

    /// Gives a record whose fields fit the scheme and let an operation run, or nothing at the end.
    /// Throws InputError, naming the line, the record and the field.
    std::optional<NumberedRecord> next();

private:
    struct Entry {
        std::string name;
        std::string value;
        std::size_t line;
        bool follows_gap;
    };

    std::optional<Entry> read_entry();
    std::vector<Entry> read_group();
    [[nodiscard]] std::uint64_t decimal(const Entry& entry) const;
    void add_field(NumberedRecord& record, const Entry& entry) const;
    void check_length(NumberedRecord& record, const Entry& entry, const golden::Field& field) const;
    [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

    const golden::Scheme& scheme_;
    std::string path_;
    LineReader lines_;
    std::optional<Entry> pending_;
    bool past_title_ = false;
    std::uint64_t records_ = 0;
};

/// The lines of one record, with no blank line after them.
std::string to_rsp(const golden::Scheme& scheme, const NumberedRecord& record);

}  // namespace pqvp::cosim
