// The devices that are banks of registers.

#include <fmt/core.h>

#include "cosim/blocks/system/rtl_peripherals.h"
#include "cosim/blocks/system/rtl_target.h"
#include "models/clint/clint.h"
#include "models/finisher/finisher.h"
#include "models/plic/plic.h"
#include "models/stub/stub.h"
#include "models/trng/trng.h"
#include "models/uart/uart.h"
#include "platform/soc/device_tree.h"
#include "platform/soc/fabric.h"
#include "platform/soc/parts/parts.h"
#include "platform/soc/parts/rtl_top.h"

namespace pqvp::platform {
namespace {

using Presence = PartType::Presence;

template <typename Device>
Device& make_rtl_device(Fabric& fabric, const Instance& instance, auto&&... args) {
    auto& target = fabric.make_module<cosim::RtlTarget<Device>>(
        instance, fabric.rtl_context(instance), args...);
    fabric.add_target(instance, target.socket);
    add_to_rtl_top(fabric, instance, target.device);
    fabric.reset.connect_part(instance, target.device);
    return target.device;
}

template <typename Model>
Model& make_model(Fabric& fabric, const Instance& instance, auto&&... args) {
    auto& model = fabric.make_module<Model>(instance, args...);
    fabric.add_target(instance, model.socket);
    if constexpr (requires { model.reset(Cycle{}); }) {
        fabric.reset.connect_part(instance, model);
    } else {
        fabric.reset.connect(instance);
    }
    return model;
}

/// For a device with one interrupt.
template <typename Model, typename Rtl>
void build_device(Fabric& fabric, const Instance& instance, auto&&... args) {
    const auto offer_noise = [&]<typename Device>(Device& device) -> Device& {
        if constexpr (requires { device.noise(); }) {
            fabric.noise_sources.push_back(&device.noise());
        }
        return device;
    };
    fabric.add_interrupt(
        instance,
        fabric.is_rtl(instance)
            ? fabric.port_for(offer_noise(make_rtl_device<Rtl>(fabric, instance, args...)).irq)
            : offer_noise(make_model<Model>(fabric, instance, args...)).irq);
}

/// The console as a further UART has it.
class OutputOnly final : public models::Console {
public:
    explicit OutputOnly(Console& console) : console_{console} {}

    void put(std::uint8_t byte) override { console_.put(byte); }
    Input input(Cycle /*now*/) override { return Input::ended; }
    std::uint8_t front() override { return 0; }
    void pop() override {}

private:
    Console& console_;
};

void build_uart(Fabric& fabric, const Instance& instance) {
    models::Console* console = &fabric.console;
    if (instance.name != "uart") {
        console = &fabric.make<OutputOnly>(fabric.console);
    }
    build_device<models::Uart, cosim::RtlUart>(fabric, instance, *console);
}

/// Each instance has noise of its own.
void build_trng(Fabric& fabric, const Instance& instance) {
    const std::uint64_t salt =
        instance.name == "trng" ? 0 : fabric.address_map.of(instance.name).base;
    build_device<models::Trng, cosim::RtlTrng>(
        fabric, instance, models::Noise{fabric.options.seed ^ salt << 32, instance.parameters()});
}

void build_clint(Fabric& fabric, const Instance& instance) {
    const auto bind = [&](auto& clint, models::InterruptOutput& software,
                          models::InterruptOutput& timer) {
        software.bind(fabric.wire("software"));
        timer.bind(fabric.wire("timer"));
        fabric.cpu->hooks().time = [&clint](Cycle now) { return clint.mtime(now); };
    };
    if (fabric.is_rtl(instance)) {
        auto& rtl = make_rtl_device<cosim::RtlClint>(fabric, instance, instance.parameters());
        bind(rtl, fabric.port_for(rtl.software_irq), fabric.port_for(rtl.timer_irq));
    } else {
        auto& model = make_model<models::Clint>(fabric, instance, instance.parameters());
        bind(model, model.software_irq, model.timer_irq);
    }
}

void build_plic(Fabric& fabric, const Instance& instance) {
    // It would remember the lines that fall only in the course of a reset.
    const auto hold_in_reset = [&](auto& plic) {
        fabric.reset.connect(instance, {}, [&plic](Cycle now) { plic.reset(now); });
    };
    if (fabric.is_rtl(instance)) {
        auto& rtl = make_rtl_device<cosim::RtlPlic>(fabric, instance);
        hold_in_reset(rtl);
        fabric.plic_input = std::bind_front(&cosim::RtlPlic::input, &rtl);
        fabric.port_for(rtl.irq).bind(fabric.wire("external"));
        for (const unsigned source : interrupt_sources(fabric.board)) {
            fabric.listen(fabric.plic_source(source), rtl.input(source));
        }
    } else {
        auto& model = make_model<models::Plic>(fabric, instance);
        hold_in_reset(model);
        fabric.plic_input = [&model](unsigned source) {
            return std::bind_front(&models::InterruptLine::drive, &model.input(source));
        };
        model.irq.bind(fabric.wire("external"));
        for (const unsigned source : interrupt_sources(fabric.board)) {
            model.input(source).bind(fabric.plic_source(source));
        }
    }
}

/// A polling loop is logged once.
void build_stub(Fabric& fabric, const Instance& instance) {
    const auto log = [&fabric, &instance, last = std::string{}](
                         const models::RegisterAccess& access, Cycle now) mutable {
        const std::string place = fmt::format("{}+{:#x}", instance.name, access.offset);
        const std::string text =
            access.is_write ? fmt::format("write of {:#x} to {}",
                                          access.merged_into(0) >> (8 * (access.offset % 4)), place)
                            : "read of " + place;
        if (std::exchange(last, text) != text || access.is_write) {
            fabric.console.end_line();
            fmt::print(stderr, "pqvp: stub, cycle {}: {}\n", now, text);
        }
    };
    make_model<models::Stub>(fabric, instance, instance.settings.get("value"), log);
}

void describe_uart(DeviceTree& tree) {
    tree.strings("compatible", {"ns16550a"});
    tree.cells("clock-frequency", {3'686'400});  // Drivers want one, though the line takes no time.
}

void describe_clint(DeviceTree& tree) {
    tree.strings("compatible", {"sifive,clint0", "riscv,clint0"});
    tree.cells("interrupts-extended",
               {DeviceTree::hart_interrupts, static_cast<unsigned>(models::Interrupt::software),
                DeviceTree::hart_interrupts, static_cast<unsigned>(models::Interrupt::timer)});
}

void describe_plic(DeviceTree& tree) {
    tree.strings("compatible", {"sifive,plic-1.0.0", "riscv,plic0"});
    tree.flag("interrupt-controller");
    tree.cells("#address-cells", {0});
    tree.cells("#interrupt-cells", {1});
    tree.cells("interrupts-extended",
               {DeviceTree::hart_interrupts, static_cast<unsigned>(models::Interrupt::external)});
    tree.cells("riscv,ndev", {models::Plic::sources - 1});
    tree.cells("phandle", {DeviceTree::plic});
}

void describe_finisher(DeviceTree& tree) {
    tree.strings("compatible", {"sifive,test1", "sifive,test0", "syscon"});
}

PartType as_device(PartType type, const regs::Layout& layout, std::uint32_t window_size) {
    type.placement = placement_of(layout);
    type.window_size = window_size;
    type.layout = &layout;
    return type;
}

}  // namespace

PartType uart_type() {
    return as_device({.name = "uart",
                      .description = "16550 serial port",
                      .presence = Presence::essential,
                      .rtl = PartType::Rtl::shaped,
                      .build = build_uart,
                      .describe = describe_uart},
                     models::Uart::layout, models::Uart::window_size);
}

PartType clint_type() {
    return as_device({.name = "clint",
                      .description = "Timer and software interrupt",
                      .presence = Presence::unique,
                      .rtl = PartType::Rtl::fixed,
                      .parameters = listed(models::Clint::default_parameters()),
                      .build = build_clint,
                      .describe = describe_clint},
                     models::Clint::layout, models::Clint::window_size);
}

PartType plic_type() {
    return as_device({.name = "plic",
                      .description = "Interrupt controller",
                      .presence = Presence::unique,
                      .rtl = PartType::Rtl::shaped,
                      .build = build_plic,
                      .describe = describe_plic},
                     models::Plic::layout, models::Plic::window_size);
}

PartType trng_type() {
    return as_device({.name = "trng",
                      .description = "Entropy source with health tests",
                      .rtl = PartType::Rtl::fixed,
                      .parameters = listed(models::Noise::default_parameters()),
                      .build = build_trng},
                     regs::trng::layout, models::Trng::window_size);
}

PartType finisher_type() {
    return as_device({.name = "finisher",
                      .description = "Ends the run with a status",
                      .presence = Presence::essential,
                      .build =
                          [](Fabric& fabric, const Instance& instance) {
                              make_model<models::Finisher>(fabric, instance, fabric.control);
                          },
                      .describe = describe_finisher},
                     models::Finisher::layout, models::Finisher::window_size);
}

PartType stub_type() {
    return {.name = "stub",
            .description = "Answers any access, and logs it",
            .parameters = {{"value", 0, 0, 0xffff'ffff, "What each word reads as"}},
            .placement = free_placement(),
            .build = build_stub};
}

}  // namespace pqvp::platform
