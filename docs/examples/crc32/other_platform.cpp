// One of pqvp's models in a SystemC platform of your own: the timer, behind a plain TLM socket.
#include <tlm_utils/simple_initiator_socket.h>

#include <iostream>
#include <systemc>

#include "models/clint/clint.h"

namespace {

class TimeReader : public sc_core::sc_module {
public:
    tlm_utils::simple_initiator_socket<TimeReader> socket{"socket"};

    SC_HAS_PROCESS(TimeReader);
    explicit TimeReader(const sc_core::sc_module_name& name) : sc_module{name} { SC_THREAD(run); }

private:
    void run() {
        constexpr std::uint64_t mtime_offset = 0xbff8;
        std::uint32_t ticks = 0;
        tlm::tlm_generic_payload payload;
        payload.set_read();
        payload.set_address(mtime_offset);
        payload.set_data_ptr(reinterpret_cast<unsigned char*>(&ticks));
        payload.set_data_length(sizeof ticks);
        payload.set_streaming_width(sizeof ticks);

        wait(1, sc_core::SC_MS);
        sc_core::sc_time delay;
        socket->b_transport(payload, delay);
        std::cout << "mtime after 1 ms: " << ticks << '\n';
    }
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
    pqvp::models::Clock clock{"clock", 100'000'000};
    pqvp::models::Clint timer{"timer", clock, pqvp::models::Clint::default_parameters()};
    TimeReader reader{"reader"};
    reader.socket.bind(timer.socket);
    sc_core::sc_start(2, sc_core::SC_MS);
    return 0;
}
