#pragma once

#include <systemc>
#include <tlm>
#include <vector>

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/passthrough_target_socket.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

/// SystemC models that know nothing of pqvp.
namespace plain {

using Payload = tlm::tlm_generic_payload;
using sc_core::sc_module;
using sc_core::sc_module_name;
using sc_core::sc_time;

class Memory final : public sc_module {
public:
    enum class Way { dmi, annotates, waits };

    tlm_utils::simple_target_socket<Memory> socket{"socket"};
    std::vector<unsigned char> cells = std::vector<unsigned char>(0x1000);
    Way way = Way::dmi;
    sc_time latency;
    unsigned transports = 0;

    explicit Memory(const sc_module_name& name) : sc_module{name} {
        socket.register_b_transport(this, &Memory::b_transport);
        socket.register_get_direct_mem_ptr(this, &Memory::get_direct_mem_ptr);
    }

    void change(Way new_way, const sc_time& new_latency) {
        way = new_way;
        latency = new_latency;
        socket->invalidate_direct_mem_ptr(0, cells.size() - 1);
    }

private:
    void b_transport(Payload& payload, sc_time& delay) {
        ++transports;
        if (way == Way::waits) {
            wait(latency);
        } else {
            delay += latency;
        }
        if (payload.get_address() + payload.get_data_length() > cells.size()) {
            return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        }
        unsigned char* place = &cells[payload.get_address()];
        std::copy_n(payload.is_read() ? place : payload.get_data_ptr(), payload.get_data_length(),
                    payload.is_read() ? payload.get_data_ptr() : place);
        payload.set_dmi_allowed(way == Way::dmi);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& grant) {
        grant.set_dmi_ptr(cells.data());
        grant.set_end_address(cells.size() - 1);
        grant.allow_read_write();
        grant.set_read_latency(latency);
        grant.set_write_latency(latency);
        return way == Way::dmi && payload.get_address() < cells.size();
    }
};

/// Target i has the addresses from i * span on.
class Router final : public sc_module {
public:
    static constexpr std::uint32_t span = 0x1000'0000;

    tlm_utils::simple_target_socket<Router> socket{"socket"};
    tlm_utils::multi_passthrough_initiator_socket<Router> targets{"targets"};

    explicit Router(const sc_module_name& name) : sc_module{name} {
        socket.register_b_transport(this, &Router::b_transport);
        socket.register_get_direct_mem_ptr(this, &Router::get_direct_mem_ptr);
        targets.register_invalidate_direct_mem_ptr(this, &Router::invalidate);
    }

private:
    static int decode(Payload& payload) {
        const std::uint64_t address = payload.get_address();
        payload.set_address(address % span);
        return static_cast<int>(address / span);
    }

    void b_transport(Payload& payload, sc_time& delay) {
        targets[decode(payload)]->b_transport(payload, delay);
    }

    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& grant) {
        const int target = decode(payload);
        const bool granted = targets[target]->get_direct_mem_ptr(payload, grant);
        grant.set_start_address(grant.get_start_address() + std::uint64_t{span} * target);
        grant.set_end_address(grant.get_end_address() + std::uint64_t{span} * target);
        return granted;
    }

    void invalidate(int target, sc_dt::uint64 first, sc_dt::uint64 last) {
        const std::uint64_t base = std::uint64_t{span} * target;
        socket->invalidate_direct_mem_ptr(base + first, base + last);
    }
};

/// Passes nb_transport through, and counts the requests that have no response yet.
class Splice final : public sc_module {
public:
    tlm_utils::passthrough_target_socket<Splice> in{"in"};
    tlm_utils::simple_initiator_socket<Splice> out{"out"};
    unsigned requests = 0;
    unsigned responses = 0;

    explicit Splice(const sc_module_name& name) : sc_module{name} {
        in.register_nb_transport_fw(this, &Splice::forward);
        out.register_nb_transport_bw(this, &Splice::backward);
    }

private:
    tlm::tlm_sync_enum forward(Payload& payload, tlm::tlm_phase& phase, sc_time& delay) {
        requests += phase == tlm::BEGIN_REQ ? 1 : 0;
        return out->nb_transport_fw(payload, phase, delay);
    }
    tlm::tlm_sync_enum backward(Payload& payload, tlm::tlm_phase& phase, sc_time& delay) {
        responses += phase == tlm::BEGIN_RESP ? 1 : 0;
        return in->nb_transport_bw(payload, phase, delay);
    }
};

/// A block with only b_transport, whose reads give back what it was written.
class Loopback final : public sc_module {
public:
    tlm_utils::simple_target_socket<Loopback> input{"input"};
    tlm_utils::simple_target_socket<Loopback> output{"output"};

    explicit Loopback(const sc_module_name& name) : sc_module{name} {
        input.register_b_transport(this, &Loopback::b_transport);
        output.register_b_transport(this, &Loopback::b_transport);
    }

private:
    void b_transport(Payload& payload, sc_time& /*delay*/) {
        for (unsigned i = 0; i < payload.get_data_length(); ++i) {
            if (payload.is_write()) {
                bytes_.write(payload.get_data_ptr()[i]);
            } else if (payload.is_read()) {
                payload.get_data_ptr()[i] = bytes_.read();
            }
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    sc_core::sc_fifo<unsigned char> bytes_{16};
};

/// An initiator for a test's thread.
class Manager final : public sc_module {
public:
    tlm_utils::simple_initiator_socket<Manager> socket{"socket"};

    explicit Manager(const sc_module_name& name) : sc_module{name} {}

    tlm::tlm_response_status transport(tlm::tlm_command command, std::uint64_t address, void* data,
                                       std::size_t size) {
        Payload payload;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(static_cast<unsigned char*>(data));
        payload.set_data_length(static_cast<unsigned>(size));
        payload.set_streaming_width(static_cast<unsigned>(size));
        sc_time delay;
        socket->b_transport(payload, delay);
        sc_core::wait(delay);
        return payload.get_response_status();
    }

    void write(std::uint64_t address, std::uint32_t word) {
        transport(tlm::TLM_WRITE_COMMAND, address, &word, sizeof word);
    }

    std::uint32_t read(std::uint64_t address) {
        std::uint32_t word = 0;
        transport(tlm::TLM_READ_COMMAND, address, &word, sizeof word);
        return word;
    }
};

}  // namespace plain
