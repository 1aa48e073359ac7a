#pragma once

#include "models/controller/controller.h"
#include "models/nonvolatile/cells.h"
#include "models/regs/flash_regs.h"
#include "models/regs/otp_regs.h"

namespace pqvp::models {

/// What the controllers of flash and OTP share: they check a command, and time its pulse.
class Programmer : public Controller {
public:
    [[nodiscard]] std::uint32_t read(std::uint32_t offset, Cycle now) const override;
    void write(std::uint32_t offset, std::uint32_t value, Cycle now) override;
    void reset(ResetCause /*cause*/) override { state_ = {}; }
    [[nodiscard]] Outputs outputs(Cycle now) const override;
    [[nodiscard]] Cycle next_change(Cycle now) const final { return state_at(now).ends_at; }

protected:
    explicit Programmer(const Geometry& geometry) : geometry_{geometry} {}

    [[nodiscard]] virtual bool is_locked(std::uint32_t address) const = 0;
    [[nodiscard]] const Geometry& geometry() const { return geometry_; }

private:
    struct State {
        Pulse::Kind running = Pulse::Kind::none;
        Cycle ends_at = never;  ///< The first cycle without the pulse.
        bool done = false;
        regs::flash::Error error{};
        bool irq_enabled = false;
        std::uint32_t address = 0;
        std::uint32_t data = 0;

        void end();
    };

    [[nodiscard]] State state_at(Cycle now) const;
    [[nodiscard]] regs::flash::Error check(regs::flash::Operation operation) const;
    void start(regs::flash::Operation operation, Cycle now);

    Geometry geometry_;
    State state_;
};

class FlashController final : public Programmer {
public:
    explicit FlashController(const Geometry& geometry) : Programmer{geometry} {}

    [[nodiscard]] const regs::Layout& layout() const override { return regs::flash::layout; }
    [[nodiscard]] std::uint32_t read(std::uint32_t offset, Cycle now) const override;
    void write(std::uint32_t offset, std::uint32_t value, Cycle now) override;
    void reset(ResetCause cause) override;

private:
    [[nodiscard]] bool is_locked(std::uint32_t address) const override {
        return address < protected_size_;
    }

    std::uint32_t protected_size_ = 0;
};

class OtpController final : public Programmer {
public:
    OtpController(const Geometry& geometry, const Fuses& fuses)
        : Programmer{geometry}, fuses_{fuses} {}

    [[nodiscard]] const regs::Layout& layout() const override { return regs::otp::layout; }
    [[nodiscard]] std::uint32_t read(std::uint32_t offset, Cycle now) const override;
    void write(std::uint32_t offset, std::uint32_t value, Cycle now) override;
    void reset(ResetCause cause) override;
    [[nodiscard]] Outputs outputs(Cycle now) const override;

private:
    [[nodiscard]] bool is_locked(std::uint32_t address) const override {
        return ((fuses_.locks() | hidden_) & geometry().region_bit(address)) != 0;
    }

    const Fuses& fuses_;
    std::uint32_t hidden_ = 0;
};

}  // namespace pqvp::models
