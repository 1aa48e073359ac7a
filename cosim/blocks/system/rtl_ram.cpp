#include "cosim/blocks/system/rtl_ram.h"

#include "base/arithmetic.h"
#include "base/bytes.h"

#include "models/common/instruction_fetch.h"

namespace pqvp::cosim {

RtlRam::DataPins::DataPins(const Plugin& plugin, const std::string& user)
    : request{plugin.pin<std::uint8_t>(user + "_request_i", 1)},
      write{plugin.pin<std::uint8_t>(user + "_write_i", 1)},
      strobe{plugin.pin<std::uint8_t>(user + "_strobe_i", 8)},
      address{plugin.pin<std::uint32_t>(user + "_address_i", 32)},
      wdata{plugin.pin<std::uint64_t>(user + "_wdata_i", 64)} {}

RtlRam::RtlRam(const sc_core::sc_module_name& name, models::Clock& clock, const RtlContext& context,
               std::span<std::uint8_t> cells, Cycles wait_states)
    : Ram{name, clock, cells, Access::read_write, wait_states},
      context_{context},
      design_{{.block = "ram", .sources = context.sources}, context.run},
      sram_{design_, cells} {
    design_.reset();
}

void RtlRam::move_data(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay) {
    const Cycle now = clock().cycle_at(delay);
    auto address = static_cast<std::uint32_t>(payload.get_address());
    std::span bytes{payload.get_data_ptr(), payload.get_data_length()};

    if (payload.get_extension<models::InstructionFetch>() != nullptr) {
        fetch_address_ = address;
        edge(now);
        store_little_endian(bytes, fetch_data_);
        return;
    }
    while (!bytes.empty() && payload.get_command() != tlm::TLM_IGNORE_COMMAND) {
        const auto size = std::min<std::uint32_t>(static_cast<std::uint32_t>(bytes.size()),
                                                  RowAccess::size - address % RowAccess::size);
        access_row(payload.is_write(), address, bytes.first(size), now);
        address += size;
        bytes = bytes.subspan(size);
    }
}

bool RtlRam::get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& /*grant*/) {
    return false;
}

void RtlRam::access_row(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes,
                        Cycle now) {
    const unsigned lane = address % RowAccess::size;
    const DataPins& pins = bytes.size() == RowAccess::size ? dma_ : cpu_;
    pins.request = 1;
    pins.write = is_write ? 1 : 0;
    pins.address = address - lane;
    pins.strobe = static_cast<std::uint8_t>(low_bits(static_cast<unsigned>(bytes.size())) << lane);
    pins.wdata = is_write ? load_little_endian(bytes) << (8 * lane) : 0;
    edge(now);
    pins.request = 0;
    if (!is_write) {
        store_little_endian(bytes, rdata_ >> (8 * lane));
    }
}

void RtlRam::edge(Cycle now) {
    // Accesses of one cycle come one by one, and the waveform has room for the first.
    const Cycle shown = now >= next_shown_ ? now : ClockedDesign::off_clock;
    next_shown_ = std::max(next_shown_, now + 1);

    design_.settle(shown);
    sram_.access();
    design_.rise(shown);
    sram_.respond();
    design_.eval();
    if (design_.failed()) {
        context_.fail("ram", now, design_.failure());
    }
}

}  // namespace pqvp::cosim
