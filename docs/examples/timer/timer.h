#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <cstring>
#include <systemc>

/// A one-shot timer in plain SystemC. A write of N lowers `irq`, and raises it N nanoseconds later.
class Timer : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<Timer> socket{"socket"};
    sc_core::sc_out<bool> irq{"irq"};

    SC_HAS_PROCESS(Timer);
    explicit Timer(const sc_core::sc_module_name& name) : sc_module{name} {
        socket.register_b_transport(this, &Timer::b_transport);
        SC_THREAD(count);
    }

private:
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        if (!payload.is_write() || payload.get_data_length() != sizeof nanoseconds_) {
            return payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
        }
        std::memcpy(&nanoseconds_, payload.get_data_ptr(), sizeof nanoseconds_);
        started_.notify(delay);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    void count() {
        while (true) {
            wait(started_);
            irq.write(false);
            wait(nanoseconds_, sc_core::SC_NS);
            irq.write(true);
        }
    }

    std::uint32_t nanoseconds_ = 0;
    sc_core::sc_event started_;
};
