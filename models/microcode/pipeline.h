#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "base/arithmetic.h"
#include "models/microcode/instruction.h"
#include "models/microcode/machine.h"

namespace pqvp::microcode {

/// When instructions issue: in order, at most one a step, once their operands, the read ports, a
/// unit and the write port are free. The model runs programs on this, and the microcode tool
/// tries schedules on it.
class Pipeline {
public:
    using Step = std::uint32_t;

    explicit Pipeline(const Datapath& datapath)
        : datapath_{datapath}, transfer_mask_{low_bits(datapath.transfer)} {
        assert(datapath.multipliers.count * datapath.multipliers.threads <= max_slots);
        assert(datapath.multipliers.latency + datapath.transfer < horizon);
    }

    /// The first step, from `operands_ready` on, at which this arithmetic instruction can issue.
    [[nodiscard]] Step earliest(const Instruction& instruction, Step operands_ready) const {
        const Cluster& cluster = clusters_[instruction.cluster];
        Step step = std::max({next_, operands_ready, cluster.read_ports_free});
        const Bookings booked = instruction.shared
                                    ? clusters_[0].write_port | clusters_[1].write_port
                                    : cluster.write_port;
        for (;; ++step) {
            if (instruction.op == Op::multiply) {
                step = cluster.multipliers.free_from(step, datapath_.multipliers);
            } else if (instruction.op != Op::select) {
                step = cluster.adders.free_from(step, datapath_.adders);
            }
            const Step write = step - next_ + latency(instruction.op);
            if (write >= horizon || ((booked >> write) & transfer_mask_) == 0) {
                return step;
            }
        }
    }

    /// Issues at a step that earliest() gave, and says when the result can be used.
    Step issue(const Instruction& instruction, Step step) {
        advance_to(step + 1);
        Cluster& cluster = clusters_[instruction.cluster];
        cluster.read_ports_free = step + datapath_.transfer;
        if (instruction.op == Op::multiply) {
            cluster.multipliers.occupy(step, datapath_.multipliers);
        } else if (instruction.op != Op::select) {
            cluster.adders.occupy(step, datapath_.adders);
        }

        const Step ready = step + latency(instruction.op);
        const Bookings write = Bookings{transfer_mask_} << (ready - next_);
        cluster.write_port |= write;
        if (instruction.shared) {
            clusters_[1 - instruction.cluster].write_port |= write;
        }
        drained_ = std::max(drained_, ready + datapath_.transfer);
        return ready;
    }

    /// A control instruction takes one step, and waits for nothing.
    void issue_control() { advance_to(next_ + 1); }

    [[nodiscard]] unsigned latency(Op op) const {
        if (op == Op::multiply) {
            return datapath_.multipliers.latency;
        }
        return op == Op::select ? datapath_.select_latency : datapath_.adders.latency;
    }

    /// The step after the latest issue.
    [[nodiscard]] Step now() const { return next_; }

    /// The step at which nothing is in flight any more.
    [[nodiscard]] Step drained() const { return std::max(next_, drained_); }

private:
    static constexpr unsigned max_slots = 12;
    static constexpr unsigned horizon = 128;

    /// Bit k stands for step next_ + k.
    __extension__ using Bookings = unsigned __int128;

    /// For each thread of each unit, the step from which it is free.
    class Pool {
    public:
        [[nodiscard]] Step free_from(Step step, const Units& units) const {
            if (units.threads == 1) {
                return std::max(step,
                                *std::min_element(free_.begin(), free_.begin() + units.count));
            }
            Step first = ~Step{0};
            for (unsigned thread = 0; thread < units.threads; ++thread) {
                const auto* slots = free_.begin() + std::size_t{thread} * units.count;
                const Step from = std::max(step, *std::min_element(slots, slots + units.count));
                first = std::min(
                    first, from + (thread + units.threads - from % units.threads) % units.threads);
            }
            return first;
        }

        void occupy(Step step, const Units& units) {
            auto* slots = free_.begin() + std::size_t{step % units.threads} * units.count;
            *std::min_element(slots, slots + units.count) = step + units.interval;
        }

    private:
        std::array<Step, max_slots> free_{};
    };

    struct Cluster {
        Step read_ports_free = 0;
        Bookings write_port = 0;
        Pool multipliers;
        Pool adders;
    };

    void advance_to(Step step) {
        for (Cluster& cluster : clusters_) {
            cluster.write_port = step - next_ < horizon ? cluster.write_port >> (step - next_) : 0;
        }
        next_ = step;
    }

    Datapath datapath_;
    std::uint64_t transfer_mask_;
    std::array<Cluster, max_clusters> clusters_{};
    Step next_ = 0;
    Step drained_ = 0;
};

}  // namespace pqvp::microcode
