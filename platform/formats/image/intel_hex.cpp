#include "platform/formats/image/intel_hex.h"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <numeric>

#include "base/error.h"
#include "base/line_reader.h"

namespace pqvp::platform {
namespace {

constexpr std::size_t longest_hex_line = 4096;

struct HexRecord {
    enum Type : std::uint8_t { data, end, segment_base, segment_start, linear_base, linear_start };

    Type type;
    std::uint32_t offset;
    Bytes bytes;
};

std::uint32_t big_endian_half(ByteView bytes) {
    return bytes[0] << 8 | bytes[1];
}

/// ":LLAAAATT", LL bytes of data, and a checksum.
HexRecord parse_record(std::string_view line) {
    constexpr std::size_t header_size = 4;
    const std::optional<Bytes> bytes =
        line.starts_with(':') ? from_hex(line.substr(1)) : std::nullopt;
    if (!bytes || bytes->empty()) {
        throw InputError{"a record is a colon and pairs of hexadecimal digits"};
    }
    if (bytes->size() != header_size + bytes->front() + 1) {
        throw InputError{"the record does not have the {} bytes that it announces", bytes->front()};
    }
    if (std::accumulate(bytes->begin(), bytes->end(), 0U) % 256 != 0) {
        throw InputError{"the checksum is wrong"};
    }
    return {HexRecord::Type{(*bytes)[3]},
            big_endian_half(std::span{*bytes}.subspan(1)),
            {bytes->begin() + header_size, bytes->end() - 1}};
}

class HexContent {
public:
    void add(const HexRecord& record) {
        if (has_ended) {
            throw InputError{"a record follows the end-of-file record"};
        }
        switch (record.type) {
            case HexRecord::data: return add_data(base_ + record.offset, record.bytes);
            case HexRecord::end: has_ended = true; return;
            case HexRecord::segment_base: return set_base(record, 4);
            case HexRecord::linear_base: return set_base(record, 16);
            case HexRecord::segment_start:
            case HexRecord::linear_start: return;  // The run starts at the first ELF's entry.
        }
        throw InputError{"there is no record type {}", unsigned{record.type}};
    }

    std::vector<Segment> segments;
    bool has_ended = false;

private:
    void set_base(const HexRecord& record, unsigned shift) {
        if (record.bytes.size() != 2) {
            throw InputError{"an extended address has two bytes"};
        }
        base_ = big_endian_half(record.bytes) << shift;
    }

    void add_data(std::uint32_t address, ByteView bytes) {
        if (bytes.empty()) {
            return;
        }
        if (segments.empty() || segments.back().address + segments.back().size != address) {
            segments.push_back({.address = address});
        }
        Segment& run = segments.back();
        run.bytes.insert(run.bytes.end(), bytes.begin(), bytes.end());
        run.size = static_cast<std::uint32_t>(run.bytes.size());
    }

    std::uint32_t base_ = 0;
};

}  // namespace

std::vector<Segment> read_intel_hex(const std::filesystem::path& path) {
    LineReader lines{path, longest_hex_line};
    HexContent content;
    bool has_begun = false;
    while (const std::optional<std::string> line = lines.next()) {
        const std::string text = boost::trim_copy(*line);
        // A line with a record's digits is no title, even if it has lost its colon.
        const bool is_title = !has_begun && !text.starts_with(':') && !from_hex(text);
        if (text.empty() || text.find_first_of("#;/") == 0 || is_title) {
            continue;
        }
        has_begun = true;
        try {
            content.add(parse_record(text));
        } catch (const InputError& error) {
            throw InputError{"{}:{}: {}", path.string(), lines.number(), error.what()};
        }
    }
    if (!content.has_ended) {
        throw InputError{"{}: not Intel HEX, or cut short: it has no end-of-file record",
                         path.string()};
    }
    std::vector<Segment>& runs = content.segments;
    std::ranges::sort(runs, {}, &Segment::address);
    const auto twice =
        std::ranges::adjacent_find(runs, [](const Segment& run, const Segment& next) {
            return next.address - run.address < run.size;
        });
    if (twice != runs.end()) {
        throw InputError{"{}: has data for {:#010x} twice", path.string(), twice[1].address};
    }
    return std::move(runs);
}

}  // namespace pqvp::platform
