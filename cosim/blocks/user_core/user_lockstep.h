#pragma once

#include <cstdint>
#include <optional>

#include "cosim/blocks/user_core/boot_code.h"
#include "cosim/blocks/user_core/bus_log.h"
#include "cosim/blocks/user_core/core_choices.h"
#include "cosim/blocks/user_core/core_pins.h"
#include "models/cpu/decode_cache.h"

namespace pqvp::cosim {

/// Lockstep with a core that has the standard RVFI and no more. Its time is its own: the hart's
/// cycle is that in which the last instruction retired.
///
/// RVFI has no record of an interrupt, and does not say where a trap goes. Both show in the record
/// of the handler's first instruction, so the hart takes them only then.
class UserLockstep {
public:
    using Word = std::uint32_t;

    UserLockstep(models::Machine& machine, const RvfiPins& pins, const BootCode& boot,
                 Differences& differences);

    [[nodiscard]] BusLog& bus_log() { return log_; }

    /// To be called in each cycle, when the design has settled with these interrupt levels and
    /// before the bus takes its requests. Says whether an instruction of the firmware has ended.
    bool follow(Cycle now, Word levels) {
        lines_.ever |= levels;
        lines_.always &= levels;
        return pins_.valid() && follow_record(now, levels);
    }

    [[nodiscard]] Cycle last_record() const { return last_record_; }

    /// Whether the next instruction is a `wfi`, which some cores retire only when they wake.
    [[nodiscard]] bool is_at_wfi();

    /// Ends the run, since no record comes.
    void give_up();

private:
    class Player;

    /// The interrupt lines between two records.
    struct Lines {
        Word ever = 0;
        Word always = ~0U;
    };

    bool follow_record(Cycle now, Word levels);
    void enter_handler(const RvfiRecord& record);
    void enter_interrupt(const RvfiRecord& record);
    void take_trap(std::optional<Word> handler, Word rivals = 0);
    void check_interrupt_is_taken();
    [[nodiscard]] std::optional<Word> fetch() const;
    [[nodiscard]] Retired next_instruction() const;

    models::Machine& machine_;
    models::Hart& hart_ = machine_.hart;
    RvfiPins pins_;
    const BootCode& boot_;
    Differences& differences_;
    BusLog log_{machine_.memory, differences_};
    CoreChoices choices_{machine_};
    models::DecodeCache decoded_{machine_.hart.isa};

    std::optional<unsigned> boot_records_left_;
    std::optional<models::Step> trapped_;  ///< Its handler is not known yet.
    Retired trapped_instruction_;
    Cycle last_record_ = hart_.cycle;
    Lines lines_;
    /// A core decides on an interrupt while older instructions are still on their way out.
    std::array<Lines, 4> earlier_lines_{};
    std::uint64_t records_ = 0;
    unsigned records_under_interrupt_ = 0;
};

}  // namespace pqvp::cosim
