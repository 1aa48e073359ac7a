#pragma once

#include <deque>
#include <optional>

#include "base/host_clones.h"
#include "models/accelerator/model.h"
#include "models/fields/gearbox.h"
#include "models/ntt/coding.h"

namespace pqvp::models::ntt {

/// Encodes a polynomial a group at a time, and holds each beat until its step.
class Packer {
public:
    Packer(const Polynomial& polynomial, const Coding& coding, unsigned lanes, bool ends_output)
        : polynomial_{polynomial},
          coding_{coding},
          lanes_{lanes},
          ends_output_{ends_output},
          reader_{coding.input_width()},
          writer_{coding.output_width()} {}

    [[nodiscard]] bool has_groups() const { return next_ < degree; }
    [[nodiscard]] bool is_done() const { return !has_groups() && beats_.empty(); }
    [[nodiscard]] bool needs_beat() const { return !reader_.holds(lanes_); }

    /// `beat` counts only if needs_beat(). The beats that this completes can go from step `due`.
    PQVP_HOST_CLONES void encode_group(std::uint64_t beat, Steps due) {
        for (const unsigned end = next_ + lanes_; next_ < end; ++next_) {
            const std::uint32_t field =
                reader_.needs_beat() ? reader_.read_with(beat) : reader_.read();
            const std::uint32_t encoded = coding_.encode(polynomial_[next_], field);
            if (const auto full = writer_.write(encoded, ends_output_ && next_ == degree - 1)) {
                beats_.emplace_back(due, *full);
            }
        }
    }

    std::optional<Beat> beat_due(Steps step) {
        if (beats_.empty() || beats_.front().first > step) {
            return std::nullopt;
        }
        const Beat beat = beats_.front().second;
        beats_.pop_front();
        return beat;
    }

private:
    const Polynomial& polynomial_;
    const Coding& coding_;
    unsigned lanes_;
    bool ends_output_;
    FieldReader reader_;
    FieldWriter writer_;
    std::deque<std::pair<Steps, Beat>> beats_;
    unsigned next_ = 0;
};

}  // namespace pqvp::models::ntt
