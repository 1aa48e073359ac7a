// The block of ip/chacha.rdl in plain SystemC, for a clock of 100 MHz.

#include <pqvp/tlm_model.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <systemc>

namespace {

using Block = std::array<std::uint32_t, 16>;

void quarter_round(Block& x, int a, int b, int c, int d) {
    const auto mix = [&x](int sum, int term, int target, int turn) {
        x[sum] += x[term];
        x[target] ^= x[sum];
        x[target] = x[target] << turn | x[target] >> (32 - turn);
    };
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}

/// RFC 8439, section 2.3.
Block chacha20(const Block& state) {
    Block x = state;
    for (int round = 0; round < 20; ++round) {
        const int slant = round % 2;
        for (int i = 0; i < 4; ++i) {
            quarter_round(x, i, 4 + (i + slant) % 4, 8 + (i + 2 * slant) % 4,
                          12 + (i + 3 * slant) % 4);
        }
    }
    std::transform(x.begin(), x.end(), state.begin(), x.begin(), std::plus{});
    return x;
}

class Chacha : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<Chacha> registers{"registers"};
    tlm_utils::simple_initiator_socket<Chacha> memory{"memory"};
    sc_core::sc_out<bool> irq{"irq"};

    SC_HAS_PROCESS(Chacha);
    explicit Chacha(const sc_core::sc_module_name& name) : sc_module{name} {
        registers.register_b_transport(this, &Chacha::b_transport);
        SC_THREAD(work);
        SC_METHOD(drive_irq);
        sensitive << irq_due_;
    }

private:
    enum Offset { control = 0, status = 4, data = 8, destination = 0xc, uptime = 0x10 };
    enum { key = 0x20, block_count = 0x40, last_nonce = 0x4c };
    enum ControlBit { start = 1, store = 2, irq_enable = 4 };
    enum StatusBit { busy = 1, done = 2, error = 4 };

    static sc_core::sc_time cycles(int count) { return {10.0 * count, sc_core::SC_NS}; }

    std::uint32_t& input_at(std::uint64_t offset) { return state_.at(4 + (offset - key) / 4); }

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
        const std::uint64_t offset = payload.get_address();
        const bool is_mapped = offset <= uptime || (offset >= key && offset <= last_nonce);
        const bool is_locked = (status_ & busy) != 0 && offset != status && offset != uptime;
        std::uint32_t word = 0;
        if (!is_mapped || is_locked || payload.get_data_length() != sizeof word) {
            return payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
        }
        if (payload.is_write()) {
            std::memcpy(&word, payload.get_data_ptr(), sizeof word);
            write(offset, word);
        } else {
            word = read(offset);
            std::memcpy(payload.get_data_ptr(), &word, sizeof word);
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    std::uint32_t read(std::uint64_t offset) {
        switch (offset) {
            case control: return control_;
            case status: return status_;
            case data: return block_[next_word_++ % block_.size()];
            case destination: return destination_;
            case uptime: return 0;  // Not modelled, so the board exempts it.
            default: return offset >= block_count ? input_at(offset) : 0;
        }
    }

    void write(std::uint64_t offset, std::uint32_t word) {
        if (offset == control) {
            control_ = word & (store | irq_enable);
            if ((word & start) != 0) {
                status_ |= busy;
                started_.notify(cycles(1));
            }
        } else if (offset == status) {
            status_ &= ~(word & (done | error));
        } else if (offset == destination) {
            destination_ = word & ~3U;
        } else if (offset >= key) {
            input_at(offset) = word;
        }
        irq_due_.notify(cycles(2));  // An APB write has a setup phase and an access phase.
    }

    void work() {
        while (true) {
            wait(started_);
            wait(cycles(80 + 1));  // The quarter rounds, and the final addition.
            block_ = chacha20(state_);
            next_word_ = 0;
            if ((control_ & store) != 0) {
                store_block();
            }
            ++input_at(block_count);
            status_ = (status_ & ~busy) | done;
            irq_due_.notify(cycles(1));
        }
    }

    void store_block() {
        tlm::tlm_generic_payload payload;
        payload.set_write();
        payload.set_address(destination_);
        payload.set_data_ptr(reinterpret_cast<unsigned char*>(block_.data()));
        payload.set_data_length(sizeof block_);
        payload.set_streaming_width(sizeof block_);
        sc_core::sc_time delay;
        memory->b_transport(payload, delay);
        wait(delay + cycles(2 * 16));  // The two phases of APB, for each word.
        status_ |= payload.is_response_ok() ? 0 : error;
    }

    void drive_irq() { irq.write((status_ & done) != 0 && (control_ & irq_enable) != 0); }

    Block state_{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    Block block_{};
    std::size_t next_word_ = 0;
    std::uint32_t control_ = 0;
    std::uint32_t status_ = 0;
    std::uint32_t destination_ = 0;
    sc_core::sc_event started_, irq_due_;
};

}  // namespace

PQVP_TLM_MODEL(Chacha)
