#include "platform/analysis/leak/managers.h"

#include <fmt/core.h>

namespace pqvp::platform {

void follow_managers(Soc& soc, CpuTaint& cpu, DmaTaint& dma, std::string_view refusal) {
    for (const Instance& part : soc.board().instances) {
        const bool is_other_engine =
            part.type->name == "dma" && (part.name != "dma" || soc.dma() == nullptr);
        if (part.type == &tlm_model_type() || part.user_rtl || is_other_engine) {
            throw soc.board().error_at(part, fmt::format("{} through {}", refusal, part.name));
        }
    }
    soc.cpu().hooks().on_operands = [&cpu](auto batch) { cpu.follow(batch); };
    soc.dma()->observe(dma, models::DmaDetail::words);
}

}  // namespace pqvp::platform
