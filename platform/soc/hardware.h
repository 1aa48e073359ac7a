#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "models/bus/bus.h"
#include "models/bus/bus_tap.h"
#include "models/cpu/cpu.h"
#include "models/dma/dma.h"
#include "models/ram/storage.h"
#include "models/slot/slot.h"
#include "platform/soc/accelerator_site.h"
#include "platform/soc/address_map.h"
#include "platform/soc/host_console.h"
#include "platform/soc/run_options.h"

namespace pqvp::cosim {
struct RtlContext;
class RtlSoc;
}  // namespace pqvp::cosim

namespace pqvp::platform {

/// Totals since reset, which explain a difference in timing.
struct TrafficCounters {
    std::uint64_t device_accesses = 0;
    Cycles device_cycles = 0;     ///< From each request to its response.
    Cycles contended_cycles = 0;  ///< The DMA engine wanted the data port, and the CPU had it.
};

/// Makes the parts of a board and wires them up. Each comes from a function of its own, which is
/// the one place that chooses between model and RTL.
class Hardware final : public sc_core::sc_module {
public:
    Hardware(const sc_core::sc_module_name& name, const Board& board, const RunOptions& options);
    ~Hardware() override;

    [[nodiscard]] TrafficCounters traffic() const;

    const AddressMap address_map;
    models::Clock clock;
    models::RunControl control;
    models::DataPort data_port;
    HostConsole console;
    cosim::RtlRun rtl_run;
    models::Cpu cpu;
    models::BusTap tap{"tap", clock};  ///< On the CPU's way to the bus.

    std::map<std::string, models::Storage> memories;
    std::map<std::string, AcceleratorSite> accelerators;
    std::map<std::string, models::Slot*> slots;
    models::Dma* dma = nullptr;  ///< Null if it is RTL.

private:
    void add_cpu();
    void add_bus();
    void add_memories();
    void add_plic();
    void add_clint();
    void add_uart();
    void add_trng();
    void add_finisher();
    void add_accelerators();
    void add_dma();
    void add_rtl_soc();

    [[nodiscard]] bool is_rtl(const std::string& block) const {
        return options_.rtl.contains(block);
    }
    [[nodiscard]] cosim::RtlContext rtl_context();
    [[nodiscard]] models::AddressRange rom_range() const;

    template <typename Part, typename... Args>
    Part& make(const std::string& name, Args&&... args) {
        return keep<Part>(name.c_str(), std::forward<Args>(args)...);
    }

    template <typename Part, typename... Args>
    Part& keep(Args&&... args) {
        auto part = std::make_shared<Part>(std::forward<Args>(args)...);
        parts_.push_back(part);
        return *part;
    }

    /// Puts a device on the bus, and its interrupt on the PLIC.
    void connect(std::string_view block, models::TargetSocket& socket,
                 models::InterruptLine* irq = nullptr);

    const Board& board_;
    const RunOptions& options_;
    std::vector<std::shared_ptr<void>> parts_;

    // What the later parts need of the bus and the PLIC, whichever way those are made.
    models::TargetSocket* bus_socket_ = nullptr;
    std::function<void(const Window&, models::TargetSocket&)> map_;
    std::function<models::InterruptLine::Listener(unsigned source)> plic_input_;
    cosim::RtlSoc* rtl_soc_ = nullptr;  ///< Set under --rtl all.
};

}  // namespace pqvp::platform
