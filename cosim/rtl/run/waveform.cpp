#include "cosim/rtl/run/waveform.h"

#include "base/error.h"
#include "cosim/rtl/run/fst_writer.h"

namespace pqvp::cosim {
namespace {

const std::filesystem::path& regular_file(const std::filesystem::path& path) {
    if (std::error_code ignored;
        descriptor_named(path) || (exists(path, ignored) && !is_regular_file(path, ignored))) {
        throw InputError{"{}: a waveform must go to a regular file", path.string()};
    }
    return path;
}

}  // namespace

Waveform::Waveform(const WaveFile& file)
    : path_{regular_file(file.path)}, file_{path_}, period_{1'000'000'000'000 / file.clock_hz} {}

void Waveform::add(Plugin& design) {
    design.open_wave(
        [&recording = recordings_.emplace_back()](std::string_view text) { recording.add(text); });
}

void Waveform::commit() {
    for (const Recording& recording : recordings_) {
        recording.check();
    }
    if (!write_fst(recordings_, file_.draft_path())) {
        throw InputError{"{}: cannot write the whole waveform; is the disk full?", path_.string()};
    }
    file_.commit();
}

}  // namespace pqvp::cosim
