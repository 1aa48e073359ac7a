#pragma once

#include <array>
#include <memory>
#include <random>

#include "cosim/check/block_setup.h"
#include "platform/analysis/leak/dma_taint.h"

namespace pqvp::platform {

/// Follows secrets through one accelerator, from its pins.
///
/// Once it has taken a secret, all its output is secret, until it is wiped or starts afresh.
/// Whether its time depends on a secret is found by trial: two more models get the same inputs, one
/// with the secret bits cleared and one with them random, and must move each beat in the same
/// cycle.
class BlockTaint final : public models::PortObserver {
public:
    BlockTaint(const cosim::BlockSetup& setup, std::uint32_t base, const CpuTaint& cpu,
               DmaTaint& dma, Findings& findings);

    void declassify_next_time() { next_time_is_public_ = true; }

    /// The SoC's reset has wiped the block.
    void reset();

private:
    void on_edge(Cycle now, const models::PortInputs& inputs,
                 const models::PortOutputs& outputs) override;
    void write_register(const models::RegisterAccess& access);
    void run_twins(Cycle now, const models::PortInputs& inputs, const models::PortOutputs& outputs,
                   std::uint64_t taint);
    void on_twin_astray(std::string_view kind, std::string_view aspect);
    void renew_twins();
    void report(std::string_view kind, std::string_view aspect);

    const cosim::BlockType& type_;
    std::uint32_t base_;
    const CpuTaint& cpu_;
    DmaTaint& dma_;
    Findings& findings_;

    Parameters parameters_;
    std::array<std::unique_ptr<models::BlockCore>, 2> twins_;
    bool twins_in_step_ = true;
    bool twins_excused_ = false;  ///< They left in a declassified command, and a wipe renews them.
    std::mt19937_64 random_;

    models::Command arguments_;
    models::Command command_;
    CallPath started_from_;
    bool busy_ = false;
    bool wiping_ = false;
    bool holds_secret_ = false;
    bool held_secret_at_start_ = false;
    bool time_is_public_ = false;
    bool next_time_is_public_ = false;
};

}  // namespace pqvp::platform
