#include "models/dma/memory_socket.h"

#include <algorithm>
#include <array>

namespace pqvp::models {

DmaMemorySocket::DmaMemorySocket(Clock& clock, DataPort& data_port, AddressRange ram_range)
    : clock_{clock}, data_port_{data_port} {
    ram = ram_range;
    socket.register_invalidate_direct_mem_ptr(this, &DmaMemorySocket::invalidate_dmi);
}

std::uint64_t DmaMemorySocket::load(std::uint32_t address, unsigned size, Cycle now) {
    std::array<std::uint8_t, sizeof(std::uint64_t)> word{};
    if (const std::uint8_t* memory = direct(address, word.size())) {
        return load_little_endian({memory, word.size()}) & low_bits(8 * size);
    }
    access(tlm::TLM_READ_COMMAND, address, std::span{word}.first(size), now);
    return load_little_endian(word);
}

void DmaMemorySocket::store(std::uint32_t address, std::uint64_t data, unsigned size, Cycle now) {
    std::array<std::uint8_t, sizeof(std::uint64_t)> word{};
    store_little_endian(word, data);
    access(tlm::TLM_WRITE_COMMAND, address, std::span{word}.first(size), now);
    if (data_port_.on_dma_write) {
        data_port_.on_dma_write(address, size);
    }
}

bool DmaMemorySocket::allows_bursts(AddressRange bytes, bool /*writes*/) {
    if (dmi_.is_none_allowed() && ram.contains(bytes.base, bytes.size)) {
        tlm::tlm_generic_payload payload;
        payload.set_write();
        payload.set_address(bytes.base);
        if (!socket->get_direct_mem_ptr(payload, dmi_)) {
            dmi_.init();
        }
    }
    return direct(bytes.base, bytes.size) != nullptr;
}

std::uint8_t* DmaMemorySocket::direct(std::uint32_t address, std::size_t size) const {
    const bool granted = dmi_.is_read_write_allowed() && address >= dmi_.get_start_address() &&
                         address + size - 1 <= dmi_.get_end_address();
    return granted ? dmi_.get_dmi_ptr() + (address - dmi_.get_start_address()) : nullptr;
}

void DmaMemorySocket::access(tlm::tlm_command command, std::uint32_t address,
                             std::span<std::uint8_t> bytes, Cycle now) {
    if (std::uint8_t* memory = direct(address, bytes.size())) {
        if (command == tlm::TLM_READ_COMMAND) {
            std::copy_n(memory, bytes.size(), bytes.begin());
        } else {
            std::ranges::copy(bytes, memory);
        }
        return;
    }

    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(bytes.data());
    payload.set_data_length(static_cast<unsigned>(bytes.size()));
    payload.set_streaming_width(payload.get_data_length());
    // The edge of a cycle may run when the kernel has already left that cycle.
    sc_core::sc_time delay =
        clock_.to_time(now - std::min(now, clock_.cycle_at(sc_core::SC_ZERO_TIME)));
    socket->b_transport(payload, delay);

    if (payload.is_dmi_allowed() && ram.contains(address, 1)) {
        payload.set_address(address);
        dmi_.init();
        if (!socket->get_direct_mem_ptr(payload, dmi_)) {
            dmi_.init();
        }
    }
}

void DmaMemorySocket::invalidate_dmi(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) {
    dmi_.init();
}

}  // namespace pqvp::models
