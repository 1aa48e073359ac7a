#include "platform/debug/htif.h"

#include <fmt/core.h>

#include "platform/soc/hardware.h"

namespace pqvp::platform {

void attach_htif(Soc& soc, const ElfImage& image) {
    const Symbol* tohost = image.find_symbol("tohost");
    if (tohost == nullptr) {
        return;
    }
    const auto notify = [&control = soc.control()](const models::MemoryAccess& access) {
        if (access.stored % 2 != 0) {
            control.finish(Verdict::firmware_exit(static_cast<int>(access.stored >> 1)));
        } else if (access.stored != 0) {
            control.finish(
                {Status::crash,
                 fmt::format("tohost got the request {:#x}, but serves only exit", access.stored)});
        }
        return models::Watch::Action::proceed;
    };
    soc.hardware().cpu.add_watch(
        {.range = {tohost->address, 1}, .on_write = true, .notify = notify});
}

}  // namespace pqvp::platform
