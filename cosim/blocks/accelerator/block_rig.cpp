#include "cosim/blocks/accelerator/block_rig.h"

#include "cosim/blocks/accelerator/port_stress.h"

namespace pqvp::cosim {

std::unique_ptr<RtlAccelerator> make_rtl(const BlockSetup& setup, RtlRun& run) {
    if (setup.type->make_model) {
        setup.type->make_model(setup.parameters);  // It explains a bad mix of parameters best.
    }
    RtlSources sources = setup.rtl_sources;
    if (!setup.type->rtl_folder.empty()) {
        sources.try_emplace(setup.type->name, setup.type->rtl_folder);
    }
    return std::make_unique<RtlAccelerator>(*setup.type, setup.parameters, sources, run);
}

std::unique_ptr<models::BlockCore> make_core(const BlockSetup& setup, RtlRun& run) {
    if (!setup.rtl && setup.type->make_model) {
        return setup.type->make_model(setup.parameters);
    }
    return make_rtl(setup, run);
}

BlockRig::BlockRig(const BlockSetup& setup, bool save_replay, const std::optional<WaveFile>& wave)
    : run_{setup.seed, wave},
      auditor_{setup, {.save_replay = save_replay}},
      core_{make_core(setup, run_)},
      bench_{*setup.type->layout, *core_} {}

const Operation& BlockRig::run(const Request& request) {
    const Operation& operation = bench_.run(request);
    if (bench_.fault()) {
        auditor_.fail(operation, *bench_.fault());
    } else {
        auditor_.audit(operation);
    }
    if (operation.number == 1) {
        auditor_.audit_identity(*core_, operation);
    }
    last_ = &operation;
    return operation;
}

std::optional<std::string> BlockRig::stress_port(std::uint64_t seed) {
    return rtl() != nullptr
               ? stress_register_port(*rtl(), *auditor_.setup().type->layout, seed, bench_.now())
               : std::nullopt;
}

}  // namespace pqvp::cosim
