// A user's register, whose interrupt is high while it is not 0. A reset clears it as it ends.

#include <pqvp/tlm_model.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstring>

namespace {

class Latch : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Latch);
    explicit Latch(const sc_core::sc_module_name& name) : sc_module{name} {
        socket_.register_b_transport(this, &Latch::b_transport);
        SC_METHOD(update);
        sensitive << written_ << rst_n_.pos();
    }

private:
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        if (payload.is_write()) {
            std::memcpy(&value_, payload.get_data_ptr(), sizeof value_);
            written_.notify(delay);
        } else {
            std::memcpy(payload.get_data_ptr(), &value_, sizeof value_);
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    void update() {
        value_ = rst_n_.posedge() ? 0 : value_;
        irq_.write(value_ != 0);
    }

    tlm_utils::simple_target_socket<Latch> socket_{"socket"};
    sc_core::sc_in<bool> rst_n_{"rst_n"};
    sc_core::sc_out<bool> irq_{"irq"};
    sc_core::sc_event written_;
    std::uint32_t value_ = 0;
};

}  // namespace

PQVP_TLM_MODEL(Latch)
