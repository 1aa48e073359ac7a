#include "models/dma/memory_socket.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "base/bytes.h"

namespace pqvp::models {
namespace {

static_assert(std::endian::native == std::endian::little, "a word's bytes are copied as they are");

/// Most are whole, and a constant size makes that one move.
void copy_word(void* to, const void* from, unsigned size) {
    size == sizeof(std::uint64_t) ? std::memcpy(to, from, sizeof(std::uint64_t))
                                  : std::memcpy(to, from, size);
}

}  // namespace

DmaMemorySocket::DmaMemorySocket(Clock& clock, DataPort& data_port, std::vector<DmaRange> memories,
                                 const char* socket_name)
    : socket{socket_name}, clock_{clock}, data_port_{data_port} {
    ranges = std::move(memories);
    socket.register_invalidate_direct_mem_ptr(this, &DmaMemorySocket::invalidate_dmi);
}

inline const DmaMemorySocket::Grant* DmaMemorySocket::find(Direct& direct, AddressRange bytes) {
    for (const Grant& grant : direct.grants) {
        if (grant.range.contains(bytes.base, bytes.size)) {
            return &grant;
        }
    }
    return ask(direct, bytes);
}

std::uint64_t DmaMemorySocket::load(std::uint32_t address, unsigned size, Cycle now) {
    const Grant* grant = find(reads_, {address, size});
    if (grant == nullptr) {
        return issue({address, size}, now);
    }
    std::uint64_t data = 0;
    copy_word(&data, grant->at(address), size);
    if (grant->latency != 0) {
        pending = {.ends_at = now + 1 + grant->latency, .data = data};
    }
    return data;
}

void DmaMemorySocket::store(std::uint32_t address, std::uint64_t data, unsigned size, Cycle now) {
    const Grant* grant = find(writes_, {address, size});
    if (grant == nullptr) {
        issue({address, size, {.data = data, .writes = true}}, now);
        return;
    }
    copy_word(grant->at(address), &data, size);
    if (grant->latency != 0) {
        pending = {.ends_at = now + 1 + grant->latency, .writes = true};
    }
    report_write(address, size);
}

bool DmaMemorySocket::allows_bursts(AddressRange bytes, bool writes) {
    const Grant* grant = find(writes ? writes_ : reads_, bytes);
    return grant != nullptr && grant->latency == 0;
}

const DmaMemorySocket::Grant* DmaMemorySocket::ask(Direct& direct, AddressRange bytes) {
    const auto memory = std::ranges::find_if(ranges, [&](const DmaRange& candidate) {
        return candidate.range.contains(bytes.base, std::max<std::uint64_t>(bytes.size, 1));
    });
    const bool is_partly_granted = std::ranges::any_of(
        direct.grants, [&](const Grant& grant) { return grant.range.contains(bytes.base, 1); });
    if (memory == ranges.end() || is_partly_granted ||
        direct.refused.contains(memory->range.base)) {
        return nullptr;
    }

    tlm::tlm_generic_payload payload;
    payload.set_command(direct.command);
    payload.set_address(bytes.base);
    tlm::tlm_dmi dmi;
    const bool reads = direct.command == tlm::TLM_READ_COMMAND;
    if (!socket->get_direct_mem_ptr(payload, dmi) ||
        !(reads ? dmi.is_read_allowed() : dmi.is_write_allowed()) ||
        dmi.get_start_address() > bytes.base || dmi.get_end_address() < bytes.base) {
        direct.refused.insert(memory->range.base);
        return nullptr;
    }
    const std::uint64_t last = std::min<std::uint64_t>(dmi.get_end_address(), UINT32_MAX);
    const Grant& grant = direct.grants.emplace_back(
        AddressRange{static_cast<std::uint32_t>(dmi.get_start_address()),
                     last - dmi.get_start_address() + 1},
        dmi.get_dmi_ptr(),
        clock_.cycles_for(reads ? dmi.get_read_latency() : dmi.get_write_latency()));
    return grant.range.contains(bytes.base, bytes.size) ? &grant : nullptr;
}

std::uint64_t DmaMemorySocket::issue(const Access& access, Cycle now) {
    if (defers_) {
        deferred_ = access;
        pending = access.outcome;
        clock_.notify(issued_, now + 1);
        return 0;
    }
    const Pending outcome = transport(access, clock_.delay_until(now + 1));
    if (outcome.failed || outcome.ends_at > now + 1) {
        pending = outcome;
    }
    return outcome.data;
}

void DmaMemorySocket::transport_for_ever() {
    while (true) {
        sc_core::wait(issued_);
        pending = transport(deferred_, sc_core::SC_ZERO_TIME);
    }
}

DmaMemory::Pending DmaMemorySocket::transport(const Access& access, sc_core::sc_time delay) {
    const bool writes = access.outcome.writes;
    std::array<std::uint8_t, sizeof(std::uint64_t)> word{};
    store_little_endian(word, access.outcome.data);

    tlm::tlm_generic_payload payload;
    payload.set_command(writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
    payload.set_address(access.address);
    payload.set_data_ptr(word.data());
    payload.set_data_length(access.size);
    payload.set_streaming_width(access.size);
    socket->b_transport(payload, delay);

    if (payload.is_dmi_allowed()) {
        (writes ? writes_ : reads_).refused.clear();
    }
    if (writes) {
        report_write(access.address, access.size);
    }
    return {.ends_at = clock_.cycles_for(sc_core::sc_time_stamp() + delay),
            .data = load_little_endian(word),
            .writes = writes,
            .failed = !payload.is_response_ok()};
}

void DmaMemorySocket::report_write(std::uint32_t address, unsigned size) const {
    if (data_port_.on_dma_write) {
        data_port_.on_dma_write(address, size);
    }
}

void DmaMemorySocket::invalidate_dmi(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) {
    for (Direct* direct : {&reads_, &writes_}) {
        direct->grants.clear();
        direct->refused.clear();
    }
}

}  // namespace pqvp::models
