// A SystemC model that knows nothing of pqvp, and does what its registers say. Its name decides
// which ports it has.

#include <pqvp/tlm_model.h>
#include <tlm_utils/peq_with_get.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <array>
#include <cstring>
#include <optional>
#include <stdexcept>

namespace {

using namespace sc_core;

class Probe : public sc_module {
public:
    SC_HAS_PROCESS(Probe);
    explicit Probe(const sc_module_name& name) : sc_module{name} {
        const std::string kind = basename();
        if (kind == "approximate") {
            registers_.register_nb_transport_fw(this, &Probe::nb_transport);
            SC_THREAD(respond);
        } else if (kind == "memory") {
            registers_.register_b_transport(this, &Probe::access_cells);
            registers_.register_get_direct_mem_ptr(this, &Probe::grant_cells);
        } else {
            registers_.register_b_transport(this, &Probe::b_transport);
        }
        if (kind == "pins") {
            enable_.emplace("Enable");
            busy_.emplace("busy");
        }
        SC_THREAD(interrupt);
        SC_THREAD(write_back);
        SC_THREAD(complain);
    }

private:
    enum Register { raise, lower, annotate, stall, address, store, fail, fail_later, hang, level };

    static sc_time cycles(std::uint32_t count) { return {10.0 * count, SC_NS}; }

    void b_transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
        std::uint32_t value = 0;
        std::memcpy(&value, payload.get_data_ptr(), sizeof value);
        switch (payload.get_address() / 4) {
            case raise: change_.notify(delay + cycles(value)), high_ = true; break;
            case lower: change_.notify(delay), high_ = false; break;
            case annotate: delay += cycles(value); break;
            case stall: wait(cycles(value)); break;
            case address: address_ = value; break;
            case store: store_due_.notify(delay + cycles(value)); break;
            case fail: throw std::runtime_error{"thrown in a call"};
            case fail_later: complaint_.notify(cycles(value)); break;
            case hang: wait(never_); break;
            default: value = enable_ && enable_->read() ? 1 : 0;
        }
        if (payload.is_read()) {
            std::memcpy(payload.get_data_ptr(), &value, sizeof value);
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    void access_cells(tlm::tlm_generic_payload& payload, sc_time& delay) {
        unsigned char* const cell = &cells_.at(payload.get_address());
        unsigned char* const data = payload.get_data_ptr();
        std::memcpy(payload.is_read() ? data : cell, payload.is_read() ? cell : data,
                    payload.get_data_length());
        delay += cycles(4);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    bool grant_cells(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& grant) {
        grant.set_dmi_ptr(cells_.data());
        grant.allow_read_write();
        grant.set_read_latency(cycles(4));
        grant.set_write_latency(cycles(4));
        return true;
    }

    tlm::tlm_sync_enum nb_transport(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                    sc_time& delay) {
        if (phase == tlm::END_RESP) {
            return tlm::TLM_COMPLETED;
        }
        payload.acquire();
        requests_.notify(payload, delay);
        phase = tlm::END_REQ;
        return tlm::TLM_UPDATED;
    }

    void respond() {
        while (true) {
            wait(requests_.get_event());
            while (tlm::tlm_generic_payload* payload = requests_.get_next_transaction()) {
                sc_time delay;
                b_transport(*payload, delay);
                tlm::tlm_phase phase = tlm::BEGIN_RESP;
                registers_->nb_transport_bw(*payload, phase, delay);
                payload->release();
            }
        }
    }

    void interrupt() {
        while (true) {
            wait(change_);
            irq_.write(high_);
        }
    }

    void write_back() {
        while (true) {
            wait(store_due_);
            std::array<unsigned char, 4> one{1};
            tlm::tlm_generic_payload payload;
            payload.set_write();
            payload.set_address(address_);
            payload.set_data_ptr(one.data());
            payload.set_data_length(one.size());
            payload.set_streaming_width(one.size());
            sc_time delay;
            manager_->b_transport(payload, delay);
        }
    }

    void complain() {
        wait(complaint_);
        SC_REPORT_ERROR("probe", "reported in a thread");
    }

    tlm_utils::simple_target_socket<Probe, 64> registers_{"registers"};
    tlm_utils::simple_initiator_socket<Probe> manager_{"manager"};
    sc_out<bool> irq_{"irq"};
    std::optional<sc_in<bool>> enable_;
    std::optional<sc_out<bool>> busy_;

    tlm_utils::peq_with_get<tlm::tlm_generic_payload> requests_{"requests"};
    sc_event change_, store_due_, complaint_, never_;
    std::array<unsigned char, 0x1000> cells_{};
    std::uint32_t address_ = 0;
    bool high_ = false;
};

}  // namespace

PQVP_TLM_MODEL(Probe)
