#include "platform/analysis/leak/uninitialized_check.h"

#include <ranges>

#include "platform/analysis/leak/managers.h"
#include "platform/debug/warnings.h"

namespace pqvp::platform {

UninitializedCheck::UninitializedCheck(Session& session)
    : cpu_{session.soc().cpu().hart(), session.soc().address_map(), unwritten_, findings_} {
    Soc& soc = session.soc();
    follow_managers(soc, cpu_, dma_, "--check-uninitialized cannot follow data");

    for (const Window& window : soc.address_map().windows()) {
        if (window.instance->type->name == "ram") {
            unwritten_.fill(window, true);
        }
    }
    for (const models::AddressRange& range : session.loaded()) {
        unwritten_.fill(range, false);
    }
    soc.on_host_write([this](const models::AddressRange& range) { unwritten_.fill(range, false); });

    findings_.on_new = [&warnings = session.warnings()](const Finding& finding) {
        if (finding.kind == "branch" || finding.kind == "address") {
            std::vector<Frame> frames;
            for (const std::uint32_t pc : std::views::reverse(finding.path)) {
                frames.push_back({.pc = pc});
            }
            warnings.report("uninitialized",
                            finding.subject + " depends on memory that was never written", frames);
        }
    };
}

}  // namespace pqvp::platform
