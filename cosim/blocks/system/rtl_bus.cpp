#include "cosim/blocks/system/rtl_bus.h"

#include <algorithm>
#include <utility>

#include "base/bytes.h"
#include "base/error.h"
#include "models/common/target.h"

namespace pqvp::cosim {

RtlBus::RtlBus(const sc_core::sc_module_name& name, models::Clock& clock,
               const Parameters& parameters, const RtlContext& context)
    : Bus{name, clock, parameters},
      bench_{parameters, context, std::bind_front(&RtlBus::serve, this)} {}

void RtlBus::map(std::uint64_t base, std::uint64_t size, models::TargetSocket& target, Kind kind) {
    Bus::map(base, size, target, kind);
    if (kind == Kind::memory) {
        return;
    }
    if (bases_.size() == BusBench::subordinates) {
        throw InputError{"the RTL of bus has room for {} devices", BusBench::subordinates};
    }
    bench_.add_window({static_cast<std::uint32_t>(base), size});
    bases_.push_back(base);
}

void RtlBus::b_transport(int initiator, tlm::tlm_generic_payload& payload,
                         sc_core::sc_time& delay) {
    const std::optional access = models::to_register_access(payload);
    if (initiator != 0 || !access || is_memory(payload.get_address())) {
        return Bus::b_transport(initiator, payload, delay);
    }

    const unsigned claim = BusChecker::claim_of(0, access->is_write);
    Cycle now = clock().cycle_at(delay);
    length_ = payload.get_data_length();
    bench_.issue(claim, *access);
    while (bench_.edge(now++) && !bench_.is_idle(claim)) {
    }
    delay = clock().delay_until(now);

    const BusChecker::Answer answer = bench_.answer(claim);
    models::respond(payload, {.ok = answer.response == axi::okay, .data = answer.data});
}

models::RegisterReply RtlBus::serve(unsigned port, const models::RegisterAccess& access,
                                    Cycle& now) {
    const unsigned shift = 8 * (access.offset % 4);
    std::array<std::uint8_t, 4> word{};
    store_little_endian(word, access.data >> shift);

    tlm::tlm_generic_payload payload;
    payload.set_command(access.is_write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
    payload.set_address(bases_[port] + access.offset);
    payload.set_data_ptr(word.data());
    payload.set_data_length(length_);
    payload.set_streaming_width(length_);
    sc_core::sc_time delay = clock().delay_until(now);
    deliver(payload, delay);
    now = clock().cycle_at(delay);
    return {payload.is_response_ok(),
            static_cast<std::uint32_t>(load_little_endian(word) << shift)};
}

}  // namespace pqvp::cosim
