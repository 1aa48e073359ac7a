// Between beats and fields of up to 32 bits, lowest bit first, one field at a time.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/arithmetic.h"
#include "models/accelerator/stream.h"

namespace pqvp::models {

class FieldReader {
public:
    explicit FieldReader(unsigned width) : width_{width} {}

    [[nodiscard]] bool needs_beat() const { return held_ < width_; }
    [[nodiscard]] bool holds(unsigned fields) const { return held_ >= fields * width_; }

    std::uint32_t read() {
        const std::uint64_t field = bits_ & low_bits(width_);
        bits_ >>= width_;
        held_ -= width_;
        return static_cast<std::uint32_t>(field);
    }

    /// In place of read(), when needs_beat().
    std::uint32_t read_with(std::uint64_t beat) {
        const std::uint64_t field = (bits_ | beat << held_) & low_bits(width_);
        bits_ = beat >> (width_ - held_);
        held_ += 64 - width_;
        return static_cast<std::uint32_t>(field);
    }

private:
    unsigned width_;
    unsigned held_ = 0;
    std::uint64_t bits_ = 0;
};

/// All the whole fields in these beats.
std::vector<std::uint32_t> fields_of(std::span<const std::uint64_t> beats, unsigned width);

/// The reverse, for fields that fill whole beats. Bits above the width do not count.
std::vector<std::uint64_t> beats_of(std::span<const std::uint32_t> fields, unsigned width);

class FieldWriter {
public:
    explicit FieldWriter(unsigned width) : width_{width} {}

    /// The beat that this field completes, if any.
    std::optional<Beat> write(std::uint64_t field, bool last) {
        field &= low_bits(width_);
        bits_ |= field << held_;
        held_ += width_;
        if (held_ < 64) {
            return std::nullopt;
        }
        held_ -= 64;
        const Beat beat{.data = bits_, .last = last && held_ == 0};
        bits_ = field >> (width_ - held_);
        return beat;
    }

    /// The short beat that ends the stream, if the last field did not end a whole one.
    [[nodiscard]] std::optional<Beat> rest() const {
        return held_ == 0 ? std::nullopt : std::optional{Beat::of(bits_, ceil_div(held_, 8), true)};
    }

private:
    unsigned width_;
    unsigned held_ = 0;
    std::uint64_t bits_ = 0;
};

}  // namespace pqvp::models
