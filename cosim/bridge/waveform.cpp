#include "cosim/bridge/waveform.h"

#include <fmt/core.h>

#include "base/error.h"
#include "cosim/bridge/fst_merge.h"

namespace pqvp::cosim {

namespace fs = std::filesystem;

Waveform::Waveform(const fs::path& path, std::uint64_t clock_hz)
    : file_{path}, period_{1'000'000'000'000 / clock_hz} {
    if (!fs::is_regular_file(file_.draft_path())) {
        throw InputError{"{}: a waveform must go to a regular file", path.string()};
    }
}

Waveform::~Waveform() {
    for (const fs::path& part : parts_) {
        std::error_code ignored;
        fs::remove(part, ignored);
    }
}

void Waveform::add(Plugin& design) {
    parts_.emplace_back(fmt::format("{}.{}", file_.draft_path().string(), parts_.size()));
    design.open_wave(parts_.back());
    designs_.push_back(&design);
}

void Waveform::commit() {
    paused_ = true;
    for (Plugin* design : designs_) {
        design->close_wave();
    }
    if (parts_.size() == 1) {
        fs::rename(parts_.front(), file_.draft_path());
    } else {
        merge_fst(parts_, file_.draft_path());
    }
    file_.commit();
}

}  // namespace pqvp::cosim
