#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "base/files.h"
#include "models/common/cycle.h"

namespace pqvp::cosim {

/// One FST file for all the RTL of a run. Each design records a part, and commit() merges them.
class Waveform {
public:
    /// Throws InputError if the file cannot be written.
    Waveform(const std::filesystem::path& path, std::uint64_t clock_hz);
    Waveform(const Waveform&) = delete;
    Waveform& operator=(const Waveform&) = delete;
    ~Waveform();

    /// Where one more design is to record.
    std::filesystem::path add_part();

    /// Limits what is recorded from now on to the cycles from `first` to `last`.
    void limit(Cycle first, Cycle last) {
        first_ = first;
        last_ = last;
    }

    [[nodiscard]] bool records(Cycle now) const { return first_ <= now && now <= last_; }

    /// The clock is low in the second half of a cycle, and rises at its end.
    [[nodiscard]] std::uint64_t picoseconds(Cycle now, bool rising) const {
        return (now + 1) * period_ - (rising ? 0 : period_ / 2);
    }

    /// To be called once all parts are closed.
    void commit();

private:
    OutputFile file_;
    std::uint64_t period_;
    std::vector<std::filesystem::path> parts_;
    Cycle first_ = 0;
    Cycle last_ = never;
};

}  // namespace pqvp::cosim
