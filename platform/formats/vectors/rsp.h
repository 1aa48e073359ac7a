// NIST's .rsp files: records of `name = value` lines.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "base/line_reader.h"
#include "platform/formats/vectors/examiner.h"

namespace pqvp::cosim {

struct NumberedRecord {
    std::uint64_t count = 0;
    golden::Record fields;
    Spellings spellings;  ///< Of each field that the file names, with a value or without.
    bool is_standard = false;
};

/// Reads one record at a time, so a file may have any length.
class RspReader {
public:
    RspReader(const golden::Scheme& scheme, const std::filesystem::path& path);

    /// Gives a record whose fields fit the scheme and all find a use, or nothing at the end.
    /// Throws InputError, naming the line, the record and the field.
    std::optional<NumberedRecord> next();

private:
    struct Entry {
        std::string name;
        std::string spelling;  ///< In the file, where `name` is the scheme's.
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

/// Whether the text holds a line of a record, with a value that is too long to be anything else.
bool holds_record_line(const golden::Scheme& scheme, std::string_view text);

/// Why from_hex() does not take the value.
std::string describe_bad_hex(std::string_view name, std::string_view value);

/// The lines of one record, with no blank line after them.
std::string to_rsp(const golden::Scheme& scheme, const NumberedRecord& record);

}  // namespace pqvp::cosim
