#pragma once

// A router and a memory that know nothing of pqvp.

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/multi_passthrough_target_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <algorithm>
#include <cstdint>
#include <systemc>
#include <vector>

class Router : public sc_core::sc_module {
public:
    tlm_utils::multi_passthrough_target_socket<Router> managers{"managers"};

    explicit Router(const sc_core::sc_module_name& name) : sc_module{name} {
        managers.register_b_transport(this, &Router::b_transport);
    }

    void map(std::uint64_t base, std::uint64_t size, tlm::tlm_target_socket<>& target) {
        windows_.push_back({base, size});
        targets_.bind(target);
    }

private:
    struct Window {
        std::uint64_t base;
        std::uint64_t size;
    };

    void b_transport(int /*manager*/, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        for (int port = 0; const Window& window : windows_) {
            if (payload.get_address() - window.base < window.size) {
                payload.set_address(payload.get_address() - window.base);
                return targets_[port]->b_transport(payload, delay);
            }
            ++port;
        }
        payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }

    tlm_utils::multi_passthrough_initiator_socket<Router> targets_{"targets"};
    std::vector<Window> windows_;
};

/// Each access takes 10 ns.
class Memory : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<Memory> socket{"socket"};
    std::vector<unsigned char> cells;

    Memory(const sc_core::sc_module_name& name, std::size_t size) : sc_module{name}, cells(size) {
        socket.register_b_transport(this, &Memory::b_transport);
    }

private:
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        wait(delay + sc_core::sc_time{10, sc_core::SC_NS});
        delay = sc_core::SC_ZERO_TIME;
        unsigned char* const cell = &cells.at(payload.get_address());
        unsigned char* const data = payload.get_data_ptr();
        std::copy_n(payload.is_read() ? cell : data, payload.get_data_length(),
                    payload.is_read() ? data : cell);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }
};
