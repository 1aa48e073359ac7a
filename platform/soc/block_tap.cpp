#include "platform/soc/block_tap.h"

#include <array>
#include <bit>

namespace pqvp::platform {
namespace {

std::uint32_t address_of_byte(const tlm::tlm_generic_payload& payload, std::uint64_t start,
                              unsigned index) {
    const unsigned width = payload.get_streaming_width();
    return static_cast<std::uint32_t>(start + (width != 0 ? index % width : index));
}

/// The bus has changed the payload's address, which was `start`.
void report_words(const tlm::tlm_generic_payload& payload, std::uint64_t start, Cycle cycle,
                  const BlockTap::Listener& listener) {
    BlockTap::Transfer word{payload.is_write(), payload.is_response_ok(), 0, 0, 0, cycle};
    for (unsigned i = 0; i < payload.get_data_length(); ++i) {
        if (!models::is_enabled(payload, i)) {
            continue;
        }
        const std::uint32_t address = address_of_byte(payload, start, i);
        if (word.size != 0 && (address != word.address + word.size || address % 4 == 0)) {
            listener(word);
            word.size = word.data = 0;
        }
        word.address = address - word.size;
        const std::uint32_t byte = word.is_write || word.ok ? payload.get_data_ptr()[i] : 0;
        word.data |= byte << 8 * word.size++;
    }
    if (word.size != 0) {
        listener(word);
    }
}

}  // namespace

BlockTap::Passage::Passage(const sc_core::sc_module_name& name, BlockTap& owner, bool leaves_block)
    : sc_module{name}, tap{owner}, is_managers{leaves_block} {
    in.register_b_transport(this, &Passage::b_transport);
    in.register_transport_dbg(this, &Passage::transport_dbg);
}

void BlockTap::Passage::b_transport(Payload& payload, sc_core::sc_time& delay) {
    const std::uint64_t start = payload.get_address();
    const Cycle arrival = tap.clock_.cycle_at(delay);
    if (is_managers && tap.is_alone_) {
        tap.serve_from_own_memory(payload);
    } else {
        link.b_transport(payload, delay);
    }
    payload.set_dmi_allowed(false);
    const Listener& listener = is_managers ? tap.on_store : tap.on_access;
    if (listener && (payload.is_write() || (payload.is_read() && !is_managers))) {
        report_words(payload, start, arrival, listener);
    }
}

models::TargetSocket& BlockTap::watch_target(models::TargetSocket& socket) {
    to_registers_ = &passages_.emplace_back(sc_core::sc_gen_unique_name("tap"), *this, false);
    to_registers_->out.bind(socket);
    return to_registers_->in;
}

models::InitiatorSocket& BlockTap::watch_manager(models::InitiatorSocket& socket) {
    Passage& passage = passages_.emplace_back(sc_core::sc_gen_unique_name("tap"), *this, true);
    socket.get_base_port().bind(passage.in.get_base_interface());
    passage.in.get_base_port().bind(socket.get_base_interface());
    return passage.out;
}

models::RegisterPort& BlockTap::watch_port(models::RegisterPort& port) {
    port_ = &port;
    return *this;
}

void BlockTap::request(const models::RegisterAccess& access, Cycle now) {
    requested_ = {.is_write = access.is_write,
                  .address = access.word_offset() + std::countr_zero(access.strobe),
                  .size = static_cast<unsigned>(std::popcount(access.strobe)),
                  .data = access.data,
                  .cycle = now};
    port_->request(access, now);
}

std::optional<models::RegisterReply> BlockTap::reply(Cycle now) {
    const std::optional<models::RegisterReply> answer = port_->reply(now);
    if (answer && on_access) {
        Transfer done = requested_;
        const std::uint32_t word = done.is_write ? done.data : answer->ok ? answer->data : 0;
        done.ok = answer->ok;
        done.data = word >> 8 * (done.address % 4) & ~0U >> (32 - 8 * done.size);
        on_access(done);
    }
    return answer;
}

void BlockTap::access(bool is_write, std::uint32_t offset, unsigned size, std::uint32_t data) {
    std::array<std::uint8_t, sizeof data> bytes{};
    store_little_endian(bytes, data);
    Payload payload;
    payload.set_command(is_write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
    payload.set_address(offset);
    payload.set_data_ptr(bytes.data());
    payload.set_data_length(size);
    payload.set_streaming_width(size);
    sc_core::sc_time delay;
    to_registers_->b_transport(payload, delay);
    sc_core::wait(delay);
}

/// A byte that was never written is a hash of its address, so that a wrong address shows.
void BlockTap::serve_from_own_memory(Payload& payload) {
    for (unsigned i = 0; i < payload.get_data_length(); ++i) {
        const std::uint32_t address = address_of_byte(payload, payload.get_address(), i);
        std::uint8_t& byte = payload.get_data_ptr()[i];
        if (models::is_enabled(payload, i) && payload.is_write()) {
            own_memory_[address] = byte;
        } else if (models::is_enabled(payload, i) && payload.is_read()) {
            const auto written = own_memory_.find(address);
            const auto hash = static_cast<std::uint8_t>(address * 0x9e37'79b1U >> 24);
            byte = written != own_memory_.end() ? written->second : hash;
        }
    }
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

}  // namespace pqvp::platform
