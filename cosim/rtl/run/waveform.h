#pragma once

#include <filesystem>
#include <list>

#include "base/output_file.h"
#include "cosim/rtl/plugin/plugin.h"
#include "cosim/rtl/run/recording.h"
#include "models/common/cycle.h"

namespace pqvp::cosim {

struct WaveFile {
    std::filesystem::path path;
    std::uint64_t clock_hz;  ///< For the time axis.
};

/// One FST file for all the RTL of a run. Each design records a part, and commit() merges them.
class Waveform {
public:
    /// Nothing is recorded while this exists. The waveform may be null.
    class Pause {
    public:
        explicit Pause(Waveform* waveform) : waveform_{waveform} { set(true); }
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause() { set(false); }

    private:
        void set(bool paused) {
            if (waveform_ != nullptr) {
                waveform_->paused_ = paused;
            }
        }

        Waveform* waveform_;
    };

    /// Throws InputError if the file cannot be written.
    explicit Waveform(const WaveFile& file);

    /// Has the design record a part, until its close_wave().
    void add(Plugin& design);

    /// Limits what is recorded from now on to the cycles from `first` to `last`.
    void limit(Cycle first, Cycle last) {
        first_ = first;
        last_ = last;
    }

    [[nodiscard]] bool records(Cycle now) const {
        return !paused_ && first_ <= now && now <= last_;
    }

    /// The clock is low in the second half of a cycle, and rises at its end.
    [[nodiscard]] std::uint64_t picoseconds(Cycle now, bool rising) const {
        return (now + 1) * period_ - (rising ? 0 : period_ / 2);
    }

    /// Once all parts are closed, puts the file in its place. Throws InputError.
    void commit();

private:
    std::filesystem::path path_;
    OutputFile file_;
    std::uint64_t period_;
    std::list<Recording> recordings_;
    bool paused_ = false;
    Cycle first_ = 0;
    Cycle last_ = never;
};

}  // namespace pqvp::cosim
