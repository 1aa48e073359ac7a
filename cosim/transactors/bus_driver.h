#pragma once

#include <memory>
#include <optional>

#include "cosim/transactors/transactor.h"
#include "models/common/register_access.h"

namespace pqvp::cosim {

/// The manager of a design's subordinate port. It makes one transfer at a time.
class BusDriver : public Transactor {
public:
    using Reply = std::optional<models::RegisterReply>;

    /// Puts a request on the pins, before the design settles. The port must not be busy.
    void begin(const models::RegisterAccess& access) {
        access_ = access;
        waited_ = 0;
        is_busy_ = true;
        if (is_supported()) {
            start();
            drive();
        }
    }

    /// From begin() until the reply.
    [[nodiscard]] bool busy() const { return is_busy_; }

    /// To be called in each cycle, once the design has settled.
    Reply sample() {
        Reply reply = follow();
        if (is_busy_ && !is_supported()) [[unlikely]] {
            reply = {.ok = false};
        }
        is_busy_ = is_busy_ && !reply;
        if (is_busy_ && ++waited_ == timeout_) [[unlikely]] {
            report_timeout();
        }
        return reply;
    }

    /// The same, while it is not busy. Such a cycle needs no drive().
    void sample_while_idle() { follow(); }

    [[nodiscard]] const models::RegisterAccess& access() const { return access_; }

protected:
    /// AxPROT and PPROT for a hart in machine mode: privileged, secure, data.
    static constexpr unsigned privileged_access = 0b001;

    /// A power of two of bytes, at a multiple of itself.
    struct Piece {
        std::uint32_t address;
        unsigned size_log2;
        unsigned strobe;
    };

    explicit BusDriver(const BusPort& port);

    virtual void start() = 0;
    virtual Reply follow() = 0;

    /// The signal that the transfer waits on.
    [[nodiscard]] virtual std::string_view awaited() const = 0;

    void forget_transfer() { is_busy_ = false; }

    // The access, as a bus of this width shows it.
    [[nodiscard]] std::uint32_t aligned_address() const { return access_.offset & ~(bytes() - 1); }
    [[nodiscard]] unsigned first_lane() const { return access_.offset & 4 & (bytes() - 1); }
    [[nodiscard]] unsigned lanes() const { return unsigned{access_.strobe} << first_lane(); }
    [[nodiscard]] std::uint64_t write_data() const {
        return std::uint64_t{access_.data} << (8 * first_lane());
    }
    [[nodiscard]] models::RegisterReply reply_of(bool ok, std::uint64_t data) const {
        return {ok, access_.is_write ? 0 : static_cast<std::uint32_t>(data >> (8 * first_lane()))};
    }

    /// The largest piece of the access's word with which these of its lanes begin.
    [[nodiscard]] Piece first_piece(unsigned strobe) const;

private:
    [[nodiscard]] bool is_supported() const { return access_.is_write ? can_write_ : can_read_; }
    void report_timeout();

    models::RegisterAccess access_;
    Cycles timeout_;
    Cycles waited_ = 0;
    bool is_busy_ = false;
    bool can_write_;
    bool can_read_;
};

/// For a subordinate port that has passed its check(). The pins then show an idle bus.
std::unique_ptr<BusDriver> make_driver(const BusPort& port);

}  // namespace pqvp::cosim
