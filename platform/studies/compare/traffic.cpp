#include "platform/studies/compare/traffic.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <tuple>

#include "platform/formats/report/table.h"
#include "platform/studies/compare/sighting.h"

namespace pqvp::platform {
namespace {

using Seen = std::optional<Sighting>;

constexpr const char* traffic_reference = "the model";

constexpr Cycles long_wait = 1000;

Seen next_in(Spool& log, const auto& is_wanted) {
    while (!log.exhausted()) {
        if (const auto sighting = log.get<Sighting>(); is_wanted(sighting)) {
            return sighting;
        }
    }
    return std::nullopt;
}

std::string on_both_sides(const std::string& tlm, const std::string& rtl) {
    return fmt::format("{} on TLM, but {} with RTL", tlm, rtl);
}

std::string value_text(const Sighting& access) {
    const std::string value =
        access.ok ? fmt::format("0x{:0{}x}", access.data, 2 * access.size) : "a bus error";
    return access.polls == 0
               ? value
               : fmt::format("{} (the last of {} polls)", value, with_commas(access.polls + 1));
}

std::string access_text(const Pair& pair, const Seen& access) {
    if (!access) {
        return "missing";
    }
    if (access->kind == Sighting::Kind::read) {
        return fmt::format("a read of {} from {}", value_text(*access),
                           pair.name_at(access->address, false));
    }
    return fmt::format("a {}write of 0x{:0{}x} to {}", access->ok ? "" : "refused ", access->data,
                       2 * access->size, pair.name_at(access->address, true));
}

/// Such as "; they differ in busy and done". Empty if the register is one number.
std::string fields_text(const Pair& pair, const Sighting& tlm, const Sighting& rtl) {
    const RegisterMap::Register* mapped = pair.map.at(tlm.address, false);
    if (mapped == nullptr || mapped->fields.size() < 2 || !tlm.ok || !rtl.ok) {
        return "";
    }
    const std::uint32_t bits = (tlm.data ^ rtl.data) << 8 * (tlm.address - mapped->offset);
    std::vector<std::string> names;
    for (const RegisterMap::Field& field : mapped->fields) {
        if ((bits >> field.low & field.largest()) != 0) {
            names.push_back(field.name);
        }
    }
    return names.empty() ? "" : fmt::format("; they differ in {}", fmt::join(names, " and "));
}

/// The stores of one block in one run, byte by byte, since a burst may stand for many beats.
class StoredBytes {
public:
    StoredBytes(Spool& log, std::uint32_t pair) : log_{log}, pair_{pair} {}

    Seen next() {
        if (!rest_ || rest_->size == 0) {
            rest_ = next_in(log_, [this](const Sighting& sighting) {
                return sighting.kind == Sighting::Kind::store && sighting.pair == pair_;
            });
        }
        Seen byte = rest_;
        if (rest_) {
            byte->data &= 0xff;
            rest_->data >>= 8;
            ++rest_->address;
            --rest_->size;
        }
        return byte;
    }

private:
    Spool& log_;
    std::uint32_t pair_;
    Seen rest_;
};

/// One of the two logs, read from one access to a block to the next.
struct AccessSide {
    struct Rise {
        Cycle cycle;
        Cycle tlm_write;  ///< Of the last write that both runs had made by then.
        Cycle rtl_write;
        std::uint64_t writes;
    };

    Spool& log;
    std::deque<Rise> unpaired;
};

class TrafficPairing {
public:
    TrafficPairing(std::span<const Pair> pairs, const Tolerances& tolerances, Spool& tlm_log,
                   Spool& rtl_log)
        : pairs_{pairs}, tolerances_{tolerances}, tlm_log_{tlm_log}, rtl_log_{rtl_log} {}

    TrafficComparison run() && {
        for (std::uint32_t index = 0; index < pairs_.size(); ++index) {
            compare_accesses(index);
            compare_stores(index);
        }
        compare_order_of_interrupts();
        if (result_.first_difference && !result_.first_difference->access) {
            find_access_before(*result_.first_difference);
        }
        return std::move(result_);
    }

private:
    void rewind() {
        tlm_log_.rewind();
        rtl_log_.rewind();
    }

    /// Differences are ranked by the time of the run on TLM, since the other may be stuck.
    void note(Cycle rank, TrafficDifference difference) {
        if (rank < first_rank_) {
            first_rank_ = rank;
            result_.first_difference = std::move(difference);
        }
    }

    void compare_accesses(std::uint32_t index) {
        rewind();
        const Pair& pair = pairs_[index];
        AccessSide tlm_side{tlm_log_};
        AccessSide rtl_side{rtl_log_};
        AccessSide::Rise last_write{};
        const auto next_access = [&](AccessSide& side) {
            return next_in(side.log, [&](const Sighting& sighting) {
                if (sighting.pair == index && sighting.kind == Sighting::Kind::interrupt) {
                    side.unpaired.emplace_back(last_write).cycle = sighting.cycle;
                }
                return sighting.pair == index && sighting.kind <= Sighting::Kind::write;
            });
        };

        TimingRow row{pair.name + ".irq"};
        std::uint64_t count = 0;
        std::uint64_t reads = 0;
        for (bool agrees = true; agrees;) {
            const Seen tlm = next_access(tlm_side);
            const Seen rtl = next_access(rtl_side);
            time_interrupts(pair, tlm_side, rtl_side, row);
            agrees = (tlm || rtl) && compare_access(pair, ++count, tlm, rtl);
            reads += tlm && rtl && rtl->kind == Sighting::Kind::read ? 1 : 0;
            if (agrees && tlm->kind == Sighting::Kind::write) {
                last_write = {0, tlm->cycle, rtl->cycle, last_write.writes + 1};
            }
        }
        result_.checks.add({pair.name + " register read", traffic_reference, reads});
        result_.checks.add({pair.name + " register write", traffic_reference, last_write.writes});
        if (row.count != 0) {
            result_.interrupts.push_back(row);
        }
    }

    bool compare_access(const Pair& pair, std::uint64_t number, const Seen& tlm, const Seen& rtl) {
        const auto place = [](const Sighting& access) {
            return std::tuple{access.kind, access.address, access.size};
        };
        const bool is_same_place = tlm && rtl && place(*tlm) == place(*rtl);
        const Sighting& shown = rtl ? *rtl : *tlm;
        const bool is_read = shown.kind == Sighting::Kind::read;
        if (is_same_place && tlm->ok == rtl->ok && tlm->data == rtl->data) {
            return true;
        }
        TrafficDifference difference{.block = pair.name,
                                     .register_name = pair.name_at(shown.address, !is_read),
                                     .cycle = shown.cycle,
                                     .access = rtl ? std::optional{rtl->cycle} : std::nullopt,
                                     .is_at_the_end = !rtl || rtl->only_tested};
        difference.text =
            is_same_place && is_read
                ? fmt::format("the value read is {}{}",
                              on_both_sides(value_text(*tlm), value_text(*rtl)),
                              fields_text(pair, *tlm, *rtl))
                : fmt::format("access {} is {}", with_commas(number),
                              on_both_sides(access_text(pair, tlm), access_text(pair, rtl)));
        if (is_same_place && rtl->polling > 2 * tlm->polling + long_wait) {
            // What matters is the time at which the loop should have ended.
            difference.access = rtl->cycle - rtl->polling;
            difference.cycle = *difference.access + tlm->polling;
        }
        difference.is_in_access = rtl.has_value();
        note((tlm ? tlm : rtl)->cycle, std::move(difference));
        return false;
    }

    /// Each is timed from the same write in both runs: the last before the earlier of the two.
    void time_interrupts(const Pair& pair, AccessSide& tlm_side, AccessSide& rtl_side,
                         TimingRow& sum) {
        for (; !tlm_side.unpaired.empty() && !rtl_side.unpaired.empty();
             tlm_side.unpaired.pop_front(), rtl_side.unpaired.pop_front()) {
            const AccessSide::Rise& tlm = tlm_side.unpaired.front();
            const AccessSide::Rise& rtl = rtl_side.unpaired.front();
            const AccessSide::Rise& earlier = tlm.writes < rtl.writes ? tlm : rtl;
            const TimingRow one{.tlm = tlm.cycle - earlier.tlm_write,
                                .rtl = rtl.cycle - earlier.rtl_write};
            ++sum.count;
            sum.tlm += one.tlm;
            sum.rtl += one.rtl;
            sum.causes[Cause::busy] = sum.difference();
            if (const auto excess = tolerances_.of_instance(pair.name).excess_of(one)) {
                note(earlier.tlm_write + std::min(one.tlm, one.rtl),
                     {.block = pair.name,
                      .cycle = rtl.cycle,
                      .text = fmt::format(
                          "interrupt {} comes {} cycles after {} on TLM and {} with RTL, which {}",
                          with_commas(sum.count), with_commas(one.tlm),
                          earlier.writes != 0 ? "the write before it" : "reset",
                          with_commas(one.rtl), *excess),
                      .access =
                          earlier.writes != 0 ? std::optional{earlier.rtl_write} : std::nullopt});
            }
        }
    }

    void compare_stores(std::uint32_t index) {
        const auto identity = [](const Seen& byte) {
            return byte ? fmt::format("{:#04x} at {:#010x}{}", byte->data, byte->address,
                                      byte->ok ? "" : " (refused)")
                        : "missing";
        };
        rewind();
        StoredBytes tlm_bytes{tlm_log_, index};
        StoredBytes rtl_bytes{rtl_log_, index};
        std::uint64_t count = 0;
        for (Seen tlm = tlm_bytes.next(), rtl = rtl_bytes.next(); tlm || rtl;
             tlm = tlm_bytes.next(), rtl = rtl_bytes.next()) {
            ++count;
            if (!tlm || !rtl ||
                std::tie(tlm->address, tlm->data, tlm->ok) !=
                    std::tie(rtl->address, rtl->data, rtl->ok)) {
                note((tlm ? tlm : rtl)->cycle,
                     {.block = pairs_[index].name,
                      .cycle = (rtl ? rtl : tlm)->cycle,
                      .text =
                          fmt::format("byte {} of those that it writes is {}", with_commas(count),
                                      on_both_sides(identity(tlm), identity(rtl))),
                      .is_at_the_end = !rtl});
                break;
            }
        }
        result_.checks.add({pairs_[index].name + " written byte", traffic_reference, count});
    }

    void compare_order_of_interrupts() {
        const auto is_rise = [](const Sighting& sighting) {
            return sighting.kind == Sighting::Kind::interrupt;
        };
        const auto identity = [this](const Seen& rise) {
            return rise ? fmt::format("that of {} (source {})", pairs_[rise->pair].name,
                                      rise->address)
                        : "missing";
        };
        rewind();
        std::uint64_t count = 0;
        for (Seen tlm = next_in(tlm_log_, is_rise), rtl = next_in(rtl_log_, is_rise); tlm || rtl;
             tlm = next_in(tlm_log_, is_rise), rtl = next_in(rtl_log_, is_rise)) {
            ++count;
            if (!tlm || !rtl || tlm->address != rtl->address) {
                note((tlm ? tlm : rtl)->cycle,
                     {.block = pairs_[(rtl ? rtl : tlm)->pair].name,
                      .cycle = (rtl ? rtl : tlm)->cycle,
                      .text = fmt::format("interrupt {} is {}", with_commas(count),
                                          on_both_sides(identity(tlm), identity(rtl))),
                      .is_at_the_end = !rtl});
                break;
            }
        }
        result_.checks.add({"interrupt", traffic_reference, count});
    }

    void find_access_before(TrafficDifference& difference) {
        const auto is_blamed = [&](const Sighting& sighting) {
            return sighting.kind == Sighting::Kind::write && sighting.cycle <= difference.cycle &&
                   pairs_[sighting.pair].name == difference.block;
        };
        rewind();
        while (const Seen write = next_in(rtl_log_, is_blamed)) {
            difference.access = write->cycle;
        }
    }

    std::span<const Pair> pairs_;
    const Tolerances& tolerances_;
    Spool& tlm_log_;
    Spool& rtl_log_;
    TrafficComparison result_;
    Cycle first_rank_ = never;
};

}  // namespace

std::string TrafficDifference::to_string() const {
    return fmt::format("{}, cycle {}: {}", register_name.empty() ? block : register_name, cycle,
                       text);
}

TrafficComparison compare_traffic(std::span<const Pair> pairs, const Tolerances& tolerances,
                                  Spool& tlm_log, Spool& rtl_log) {
    return TrafficPairing{pairs, tolerances, tlm_log, rtl_log}.run();
}

std::set<std::string> pairs_seen(std::span<const Pair> pairs, Spool& log) {
    std::set<std::string> names;
    for (log.rewind(); !log.exhausted() && names.size() < pairs.size();) {
        names.insert(pairs[log.get<Sighting>().pair].name);
    }
    return names;
}

}  // namespace pqvp::platform
