#include "cosim/rtl/run/rtl_run.h"

#include <fmt/core.h>

namespace pqvp::cosim {

RtlRun::RtlRun(std::uint64_t seed, const std::optional<WaveFile>& wave)
    : seed_{seed}, waveform_{wave ? std::make_unique<Waveform>(*wave) : nullptr} {}

void RtlRun::add(Plugin& design) {
    designs_.push_back(&design);
    if (waveform_) {
        waveform_->add(design);
    }
}

void RtlRun::remove(Plugin& design) {
    if (std::erase(designs_, &design) == 0) {
        return;
    }
    design.run_final();
    design.close_wave();
    if (design.failed() && !failure_) {
        failure_ = fmt::format("{} (RTL), at the end: {}", design.block(), design.failure());
    }
}

std::optional<std::string> RtlRun::finish() {
    while (!designs_.empty()) {
        remove(*designs_.front());
    }
    if (waveform_) {
        waveform_->commit();
    }
    return failure_;
}

}  // namespace pqvp::cosim
