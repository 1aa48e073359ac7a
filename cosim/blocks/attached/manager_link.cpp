#include "cosim/blocks/attached/manager_link.h"

#include <bit>
#include <utility>

namespace pqvp::cosim {

ManagerLink::ManagerLink(const sc_core::sc_module_name& name, models::Clock& clock,
                         models::DataPort& data_port, std::vector<models::DmaRange> memories)
    : sc_module{name},
      to_memories{clock, data_port, std::move(memories)},
      to_others{clock, data_port, {}, "device_socket"} {
    to_others.defer_transports();
    SC_THREAD(transport_for_ever);
    set_stack_size(std::size_t{1} << 20);  // A target may be RTL.
}

std::optional<BusResponse> ManagerLink::serve(const BusRequest& request) {
    if (!response_) {
        response_ = {.ok = request.address >> 32 == 0};
        lanes_left_ = request.lanes;
    }
    while (true) {
        if (auto& pending = way_->pending) {
            if (pending->ends_at > now + 1) {
                return std::nullopt;
            }
            if (!std::exchange(pending_is_dropped_, false)) {
                response_->ok = !pending->failed;
                response_->data |= request.is_write ? 0 : pending->data << (8 * lane_);
            }
            pending.reset();
        }
        if (lanes_left_ == 0 || !response_->ok) {
            break;
        }
        issue(request);
    }
    ++served;
    if (on_transfer) {
        on_transfer(request, *response_, now);
    }
    return std::exchange(response_, std::nullopt);
}

void ManagerLink::drop_request() {
    response_.reset();
    pending_is_dropped_ = way_->pending.has_value();
}

/// Issues the next run of lanes.
void ManagerLink::issue(const BusRequest& request) {
    lane_ = static_cast<unsigned>(std::countr_zero(lanes_left_));
    const auto size = static_cast<unsigned>(std::countr_one(lanes_left_ >> lane_));
    lanes_left_ &= ~0U << (lane_ + size);
    const auto address = static_cast<std::uint32_t>(request.address + lane_);
    way_ = to_memories.holds({address, size}, false) ? &to_memories : &to_others;
    if (request.is_write) {
        way_->store(address, request.data >> (8 * lane_) & low_bits(8 * size), size, now);
    } else {
        response_->data |= way_->load(address, size, now) << (8 * lane_);
    }
}

}  // namespace pqvp::cosim
