#pragma once

#include <string>
#include <utility>

#include "cosim/check/block_type.h"
#include "cosim/rtl/run/clocked_design.h"
#include "cosim/transactors/axi.h"
#include "cosim/transactors/own_ports.h"

namespace pqvp::cosim {

/// An accelerator's Verilated RTL in the place of its model. It is clocked only while it is busy,
/// and its ports are checked in every cycle.
///
/// No pin tells that a command has ended. When `idle_o` rises the bridge reads the status itself,
/// outside simulated time, which an idle block cannot notice.
class RtlAccelerator final : public models::BlockCore {
public:
    /// Throws InputError if the RTL does not compile or has the wrong pins.
    RtlAccelerator(const BlockType& type, const Parameters& parameters, const RtlSources& sources,
                   RtlRun& run);

    models::PortOutputs edge(Cycle now, const models::PortInputs& inputs) override;
    Cycle coast(Cycle from, Cycle until, const models::PortInputs& inputs) override;
    [[nodiscard]] Cycle next_edge() const override { return next_edge_; }
    std::uint32_t peek(std::uint32_t word, Cycle now) override;
    void reset() override;

    /// For whoever drives the pins in the bridge's place for a while.
    [[nodiscard]] ClockedDesign& design() { return design_; }

private:
    struct StreamPins {
        std::uint8_t &valid, &ready, &keep, &last;
        std::uint64_t& data;
    };

    /// How much of the coming edge coast() has done, before it saw that there is news.
    enum class Ahead { nothing, settled, risen };

    static StreamPins stream_pins(const Plugin& plugin, bool is_input);

    void catch_up(Cycle now);
    void drive_streams(const models::PortInputs& inputs);
    void check_output(const models::PortInputs& inputs, const models::PortOutputs& outputs);
    void check_progress(const models::PortInputs& inputs, const models::PortOutputs& outputs);
    void note_access(const models::RegisterAccess& access, Cycle now);
    models::Completion read_completion();
    std::uint32_t read_off_clock(std::uint32_t word);
    [[nodiscard]] std::uint32_t infer_while_busy(std::uint32_t word, Cycle now);
    void report(std::string fault);

    ClockedDesign design_;
    AxiDriver registers_{own_register_port(design_, 16)};
    StreamPins in_ = stream_pins(design_, true);
    StreamPins out_ = stream_pins(design_, false);
    std::uint8_t& irq_ = design_.pin<std::uint8_t>("irq_o", 1);
    std::uint8_t& idle_ = design_.pin<std::uint8_t>("idle_o", 1);
    Cycles patience_;

    Cycle next_edge_ = never;
    Ahead ahead_ = Ahead::nothing;
    std::optional<Cycle> started_;
    std::optional<Cycle> dormant_from_;  ///< A long stall is clocked only once it ends.
    Cycles worked_ = 0;                  ///< Since the last beat or stall.
    Cycles stalled_ = 0;
    std::optional<models::Beat> unaccepted_;
    bool was_offered_ = false;
    std::map<std::uint32_t, std::uint32_t> known_;  ///< Registers, for peek() while busy.
    std::string fault_;
};

}  // namespace pqvp::cosim
