#include "platform/soc/parts/tlm_adapter.h"

#include <fmt/core.h>

#include "base/interruption.h"

namespace pqvp::platform {
namespace {

constexpr Cycles watch_interval = 1'000'000;

}  // namespace

Verdict model_failure(std::string_view model, const std::exception& error) {
    const auto* report = dynamic_cast<const sc_core::sc_report*>(&error);
    const std::string cause = report != nullptr
                                  ? fmt::format("{}: {}", report->get_msg_type(), report->get_msg())
                                  : error.what();
    return {Status::fail,
            fmt::format("{}, at {}: {}", model, sc_core::sc_time_stamp().to_string(), cause)};
}

TargetAdapter::TargetAdapter(const sc_core::sc_module_name& name, const models::Clock& clock,
                             models::RunControl& control, Setup setup)
    : sc_module{name}, clock_{clock}, control_{control}, setup_{std::move(setup)} {
    from_bus.register_b_transport(this, &TargetAdapter::b_transport);
    from_bus.register_transport_dbg(this, &TargetAdapter::transport_dbg);
    from_bus.register_get_direct_mem_ptr(this, &TargetAdapter::get_direct_mem_ptr);
    to_model.register_invalidate_direct_mem_ptr(this, &TargetAdapter::invalidate_direct_mem_ptr);
    to_model.register_nb_transport_bw(this, &TargetAdapter::backward);
    converter_.register_nb_transport_fw(this, &TargetAdapter::forward);
    to_converter_.bind(converter_);
    SC_METHOD(watch);
    sensitive << takes_long_;
    dont_initialize();
}

void TargetAdapter::b_transport(Payload& payload, sc_core::sc_time& delay) {
    ++calls_open_;
    takes_long_.notify(clock_.to_time(watch_interval));
    try {
        if (!setup_.is_nonblocking) {
            to_model->b_transport(payload, delay);
        }
        if (payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE) {
            to_converter_->b_transport(payload, delay);
        }
    } catch (const sc_core::sc_unwind_exception&) {
        throw;
    } catch (const std::exception& error) {
        control_.finish(model_failure(setup_.model, error));
    }
    if (--calls_open_ == 0) {
        takes_long_.cancel();
    }
}

/// The CPU may be held in the call, and so cannot see to limits and signals itself.
void TargetAdapter::watch() {
    const Cycle now = clock_.cycle_at(sc_core::SC_ZERO_TIME);
    if (const std::optional<Verdict> verdict = interruption()) {
        control_.finish(*verdict);
    } else if (!sc_core::sc_pending_activity()) {
        control_.finish({Status::crash, setup_.model + " never answers an access"});
    } else if (now >= setup_.max_cycles) {
        control_.finish(
            {Status::limit, fmt::format("the limit of {} cycles was reached in an access to {}",
                                        setup_.max_cycles, setup_.model)});
    } else if (!control_.verdict()) {
        return takes_long_.notify(clock_.to_time(watch_interval));
    }
    sc_core::sc_pause();
}

ManagerAdapter::ManagerAdapter(const sc_core::sc_module_name& name) : sc_module{name} {
    from_model.register_b_transport(this, &ManagerAdapter::b_transport);
    from_model.register_transport_dbg(this, &ManagerAdapter::transport_dbg);
    from_model.register_get_direct_mem_ptr(this, &ManagerAdapter::get_direct_mem_ptr);
    to_bus.register_invalidate_direct_mem_ptr(this, &ManagerAdapter::invalidate_direct_mem_ptr);
}

}  // namespace pqvp::platform
