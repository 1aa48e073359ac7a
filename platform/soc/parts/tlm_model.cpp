// A user's SystemC model, from pqvp_add_tlm_model(), as a part of the board.

#include <fmt/format.h>

#include "base/names.h"
#include "platform/soc/fabric.h"
#include "platform/soc/parts/parts.h"
#include "platform/soc/parts/tlm_adapter.h"
#include "platform/soc/plugin_library.h"

namespace pqvp::platform {
namespace {

using sc_core::sc_object;

/// Calls `use` with the object as a `Socket` of its width. False if it is no such socket.
template <template <unsigned, typename...> typename Socket>
bool with_socket(sc_object& object, const auto& use) {
    const auto attempt = [&]<unsigned width>() {
        auto* socket =
            dynamic_cast<Socket<width, tlm::tlm_fw_transport_if<>, tlm::tlm_bw_transport_if<>>*>(
                &object);
        if (socket != nullptr) {
            use(*socket);
        }
        return socket != nullptr;
    };
    return [&]<unsigned... widths>(std::integer_sequence<unsigned, widths...>) {
        return (attempt.template operator()<widths>() || ...);
    }(std::integer_sequence<unsigned, 8, 16, 32, 64, 128, 256, 512>{});
}

template <template <unsigned, typename...> typename Socket>
bool is_socket(sc_object& object) {
    return with_socket<Socket>(object, [](auto&) {});
}

template <typename Port>
bool is_a(sc_object& object) {
    return dynamic_cast<Port*>(&object) != nullptr;
}

class ModelBinder {
public:
    ModelBinder(Fabric& fabric, const Instance& instance)
        : fabric_{fabric}, instance_{instance}, model_{make_model()} {}

    void bind() {
        bind_target();
        bind_managers();
        bind_interrupt();
        bind_resets();
        if (instance_.model.ports.contains("clock")) {
            input_named(instance_.model.ports.at("clock"))
                .bind(fabric_.make<sc_core::sc_clock>(unique("clock"), fabric_.clock.to_time(1)));
        }
        for (const auto& [name, level] : instance_.model.ties) {
            input_named(name).bind(fabric_.make<sc_core::sc_signal<bool>>(unique("tie"), level));
        }
    }

private:
    using IsKind = bool (*)(sc_object&);

    static const char* unique(const char* stem) { return sc_core::sc_gen_unique_name(stem); }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw fabric_.board.error_at(instance_, instance_.name + ": " + cause);
    }

    /// The model is never deleted, since its threads may be in the middle of anything.
    [[nodiscard]] sc_core::sc_module& make_model() const {
        try {
            return *tlm_model_maker(instance_.model.plugin)(instance_.name.c_str());
        } catch (const std::exception& error) {
            throw fabric_.board.error_at(instance_, model_failure(instance_.name, error).message);
        }
    }

    /// The model's own ports of one kind, those in an sc_vector too.
    [[nodiscard]] std::vector<sc_object*> ports(IsKind is_kind) const {
        std::vector<sc_object*> found;
        std::ranges::copy_if(model_.get_child_objects(), std::back_inserter(found),
                             [&](sc_object* child) { return is_kind(*child); });
        return found;
    }

    static std::vector<std::string> names_of(const std::vector<sc_object*>& objects) {
        std::vector<std::string> names;
        std::ranges::transform(objects, std::back_inserter(names), &sc_object::basename);
        return names;
    }

    [[nodiscard]] sc_object& named(const std::vector<sc_object*>& candidates, std::string_view kind,
                                   const std::string& name) const {
        const auto found = std::ranges::find(candidates, name, &sc_object::basename);
        if (found == candidates.end()) {
            refuse(unknown_name(kind, name, names_of(candidates)));
        }
        return **found;
    }

    /// The port that `ports` names for this role, or else the only one of its kind, or null.
    [[nodiscard]] sc_object* port_for(const std::string& role, IsKind is_kind) const {
        const std::vector<sc_object*> candidates = ports(is_kind);
        if (const auto chosen = instance_.model.ports.find(role);
            chosen != instance_.model.ports.end()) {
            return &named(candidates, role + " port", chosen->second);
        }
        if (candidates.size() > 1) {
            refuse(fmt::format(R"(which of {} is its {}? Say so by ports = {{ {} = "{}" }})",
                               fmt::join(names_of(candidates), " and "), role, role,
                               candidates.front()->basename()));
        }
        return candidates.empty() ? nullptr : candidates.front();
    }

    [[nodiscard]] sc_core::sc_in<bool>& input_named(const std::string& name) const {
        return dynamic_cast<sc_core::sc_in<bool>&>(
            named(ports(is_a<sc_core::sc_in<bool>>), "input", name));
    }

    /// Other target sockets get an initiator that never calls.
    void bind_target() {
        constexpr IsKind is_target = is_socket<tlm::tlm_base_target_socket_b>;
        const sc_object* chosen = port_for("target", is_target);
        if (chosen == nullptr && instance_.window()) {
            refuse("it has no target socket to put at its `base`");
        }
        if (chosen != nullptr && !instance_.window()) {
            refuse(
                fmt::format("its socket '{}' is not bound: give it a `base`", chosen->basename()));
        }
        for (sc_object* socket : ports(is_target)) {
            auto& adapter = fabric_.make<TargetAdapter>(
                unique("adapter"), fabric_.clock, fabric_.control,
                TargetAdapter::Setup{instance_.name, instance_.model.is_nonblocking,
                                     fabric_.options.max_cycles});
            with_socket<tlm::tlm_base_target_socket_b>(*socket, [&](auto& target) {
                fabric_.bind(adapter.to_model, target, instance_.name);
            });
            if (socket == chosen) {
                fabric_.add_target(instance_, adapter.from_bus);
            } else {
                fabric_.make<tlm_utils::simple_initiator_socket<Fabric>>(unique("idle"))
                    .bind(adapter.from_bus);
            }
        }
    }

    void bind_managers() {
        for (sc_object* socket : ports(is_socket<tlm::tlm_base_initiator_socket_b>)) {
            auto& adapter = fabric_.make<ManagerAdapter>(unique("adapter"));
            with_socket<tlm::tlm_base_initiator_socket_b>(*socket, [&](auto& initiator) {
                fabric_.bind(initiator, adapter.from_model, socket->name());
            });
            fabric_.add_manager(instance_, adapter.to_bus);
        }
    }

    /// Other outputs are left open.
    void bind_interrupt() {
        using Output = sc_core::sc_inout<bool>;
        const sc_object* chosen = port_for("irq", is_a<Output>);
        if (chosen == nullptr && instance_.irq() != 0) {
            refuse("it has no sc_out<bool> for its `irq`");
        }
        if (chosen != nullptr && !instance_.model.names_irq && instance_.irq() == 0) {
            refuse(fmt::format("its port '{}' is not bound: give it an `irq`, or 0 for none",
                               chosen->basename()));
        }
        for (sc_object* port : ports(is_a<Output>)) {
            dynamic_cast<Output&>(*port).bind(port == chosen && instance_.irq() != 0
                                                  ? fabric_.plic_source(instance_.irq())
                                                  : fabric_.wire(port->name()));
        }
    }

    void bind_resets() {
        const TlmModelSetup& setup = instance_.model;
        for (const auto& [role, active] : {std::pair{"reset", true}, {"reset_n", false}}) {
            if (setup.ports.contains(role)) {
                bind_reset(input_named(setup.ports.at(role)), active);
            }
        }
        if (setup.is_memory || setup.is_always_on) {
            fabric_.reset.connect(instance_);
        }
        fabric_.reset.advise(instance_, R"(name its input by ports = { reset = "..." } or )"
                                        "{ reset_n = ... }, or say always_on = true");
    }

    void bind_reset(sc_core::sc_in<bool>& input, bool active) {
        if (instance_.model.is_always_on) {
            refuse("it is always_on, and so takes no reset");
        }
        auto& signal = fabric_.make<sc_core::sc_signal<bool>>(unique("reset"), !active);
        auto& output = fabric_.make<models::InterruptOutput>(unique("output"), fabric_.clock);
        input.bind(signal);
        output.bind(signal);
        output.drive(!active, 0);
        fabric_.reset.connect(instance_, [&output, active](Cycle now) {
            output.drive(active, now + 1);
            output.drive(!active, now + 1 + ResetTree::length);
        });
    }

    Fabric& fabric_;
    const Instance& instance_;
    sc_core::sc_module& model_;
};

void build_model_or_rtl(Fabric& fabric, const Instance& instance) {
    if (fabric.is_rtl(instance)) {
        build_user_rtl(fabric, instance);
    } else {
        ModelBinder{fabric, instance}.bind();
    }
}

}  // namespace

const PartType& tlm_model_type() {
    static const PartType type{.name = "tlm_model",
                               .description = "Your SystemC model",
                               .placement = free_placement(),
                               .takes_user_rtl = true,
                               .build = build_model_or_rtl};
    return type;
}

}  // namespace pqvp::platform
