#include "cosim/blocks/accelerator/port_stress.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <vector>

#include "cosim/check/stimulus.h"
#include "models/regs/accelerator_regs.h"

namespace pqvp::cosim {
namespace {

using models::RegisterAccess;
using Accesses = std::span<const RegisterAccess>;

constexpr unsigned round_count = 200;

struct Fault : std::runtime_error {
    using runtime_error::runtime_error;
};

/// Transfers that may overlap. None reads what another writes, since AXI leaves that order open.
struct Round {
    std::vector<RegisterAccess> writes;
    std::vector<RegisterAccess> reads;
};

Round random_round(const regs::Layout& layout, Random& random) {
    const auto arguments = layout.arguments();
    const auto any_argument = [&] { return arguments[random.word() % arguments.size()].offset; };
    Round round;
    for (unsigned left = random.between(0, 3); left > 0; --left) {
        round.writes.push_back({.is_write = true,
                                .offset = any_argument(),
                                .data = static_cast<std::uint32_t>(random.word()),
                                .strobe = static_cast<std::uint8_t>(random.between(0, 15))});
    }
    for (unsigned left = random.between(0, 3); left > 0; --left) {
        const std::uint32_t offset = any_argument();
        const bool written = std::ranges::count(round.writes, offset, &RegisterAccess::offset) != 0;
        round.reads.push_back(
            RegisterAccess::read(written ? regs::accelerator::offset::id : offset));
    }
    return round;
}

/// A manager whose five channels each move at their own pace.
class LooseManager {
public:
    LooseManager(ClockedDesign& design, Random& random, Cycle now)
        : design_{design}, random_{random}, now_{now} {}

    /// Gives the data of the reads.
    std::vector<std::uint32_t> run(Accesses writes, Accesses reads) {
        aw_.moved = w_.moved = b_.moved = ar_.moved = r_.moved = 0;
        std::vector<std::uint32_t> data;
        for (Cycles waited = 0; b_.moved < writes.size() || r_.moved < reads.size(); ++waited) {
            if (waited == own_timeout) {
                throw Fault{
                    fmt::format("{}VALID never comes", r_.moved < reads.size() ? 'R' : 'B')};
            }
            drive(writes, reads);
            design_.settle(now_);
            take_response('B', b_, std::min(aw_.moved, w_.moved), bresp_);
            if (take_response('R', r_, ar_.moved, std::uint64_t{rresp_} << 32 | rdata_)) {
                data.push_back(rdata_);
            }
            for (Channel* request : {&aw_, &w_, &ar_}) {
                request->held = request->valid != 0 && request->ready == 0;
                request->moved += request->valid & request->ready;
            }
            design_.rise(now_++);
            if (design_.failed()) {
                throw Fault{design_.failure()};
            }
        }
        return data;
    }

    [[nodiscard]] Cycle now() const { return now_; }

    /// Whether channels pause. If not, every VALID and READY is high as soon as it can be.
    bool dawdles = false;

private:
    struct Channel {
        std::uint8_t &valid, &ready;
        std::size_t moved = 0;
        bool held = false;  ///< VALID was high at the last edge, and READY low.
        std::uint64_t payload = 0;
    };

    Channel channel(std::string_view name, bool is_request) {
        const auto pin = [&](std::string_view signal, bool is_input) -> std::uint8_t& {
            return design_.pin<std::uint8_t>(
                fmt::format("s_axi_{}{}_{}", name, signal, is_input ? 'i' : 'o'), 1);
        };
        return {pin("valid", is_request), pin("ready", !is_request)};
    }

    bool pauses() { return dawdles && random_.one_in(2); }

    /// Gives what the channel's payload is to show, which is noise while VALID is low.
    RegisterAccess offer(Channel& channel, Accesses accesses) {
        channel.valid = channel.held || (channel.moved < accesses.size() && !pauses()) ? 1 : 0;
        const auto noise = static_cast<std::uint32_t>(random_.word());
        return channel.valid != 0
                   ? accesses[channel.moved]
                   : RegisterAccess{.offset = noise & 0x7c,
                                    .data = noise,
                                    .strobe = static_cast<std::uint8_t>(noise >> 28)};
    }

    void drive(Accesses writes, Accesses reads) {
        awaddr_ = static_cast<std::uint16_t>(offer(aw_, writes).offset);
        araddr_ = static_cast<std::uint16_t>(offer(ar_, reads).offset);
        const RegisterAccess write = offer(w_, writes);
        wdata_ = write.data;
        wstrb_ = write.strobe;
        b_.ready = pauses() ? 0 : 1;
        r_.ready = pauses() ? 0 : 1;
    }

    bool take_response(char name, Channel& channel, std::size_t requests,
                       std::uint64_t payload) const {
        const bool valid = channel.valid != 0;
        if (channel.held && (!valid || payload != channel.payload)) {
            throw Fault{fmt::format("the {} response {} before it was accepted", name,
                                    valid ? "changed" : "was withdrawn")};
        }
        if (valid && channel.moved == requests) {
            throw Fault{fmt::format("{}VALID is high with no request taken", name)};
        }
        if (valid && idle_ != 0) {
            throw Fault{fmt::format("idle_o is high while {}VALID is", name)};
        }
        channel.payload = payload;
        channel.held = valid && channel.ready == 0;
        channel.moved += channel.valid & channel.ready;
        return valid && !channel.held;
    }

    ClockedDesign& design_;
    Random& random_;
    Cycle now_;

    Channel aw_ = channel("aw", true), w_ = channel("w", true), ar_ = channel("ar", true);
    Channel b_ = channel("b", false), r_ = channel("r", false);
    std::uint16_t& awaddr_ = design_.pin<std::uint16_t>("s_axi_awaddr_i", 16);
    std::uint16_t& araddr_ = design_.pin<std::uint16_t>("s_axi_araddr_i", 16);
    std::uint32_t& wdata_ = design_.pin<std::uint32_t>("s_axi_wdata_i", 32);
    std::uint32_t& rdata_ = design_.pin<std::uint32_t>("s_axi_rdata_o", 32);
    std::uint8_t& wstrb_ = design_.pin<std::uint8_t>("s_axi_wstrb_i", 4);
    std::uint8_t& bresp_ = design_.pin<std::uint8_t>("s_axi_bresp_o", 2);
    std::uint8_t& rresp_ = design_.pin<std::uint8_t>("s_axi_rresp_o", 2);
    std::uint8_t& idle_ = design_.pin<std::uint8_t>("idle_o", 1);
};

std::vector<std::uint32_t> run_one_at_a_time(LooseManager& manager, const Round& round) {
    for (const RegisterAccess& write : round.writes) {
        manager.run({&write, 1}, {});
    }
    std::vector<std::uint32_t> data;
    for (const RegisterAccess& read : round.reads) {
        data.push_back(manager.run({}, {&read, 1}).front());
    }
    return data;
}

void compare(const Round& round, std::span<const std::uint32_t> data,
             std::span<const std::uint32_t> expected) {
    for (std::size_t i = 0; i < data.size(); ++i) {
        if (data[i] != expected[i]) {
            throw Fault{fmt::format(
                "offset {:#x} reads as {:#x}, but as {:#x} after one transfer at a time",
                round.reads[i].offset, data[i], expected[i])};
        }
    }
}

}  // namespace

std::optional<std::string> stress_register_port(RtlAccelerator& block, const regs::Layout& layout,
                                                std::uint64_t seed, Cycle now) {
    Random random{seed};
    LooseManager manager{block.design(), random, now};
    std::vector<std::pair<Round, std::vector<std::uint32_t>>> rounds;
    try {
        block.reset();
        while (rounds.size() < round_count) {
            const Round round = random_round(layout, random);
            rounds.emplace_back(round, run_one_at_a_time(manager, round));
        }
        block.reset();
        manager.dawdles = true;
        for (const auto& [round, expected] : rounds) {
            compare(round, manager.run(round.writes, round.reads), expected);
        }
    } catch (const Fault& fault) {
        return fmt::format("cycle {}: port s_axi fails when transfers overlap and pause: {}",
                           manager.now(), fault.what());
    }
    return std::nullopt;
}

}  // namespace pqvp::cosim
