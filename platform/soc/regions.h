#pragma once

#include <map>
#include <optional>
#include <string>

#include "platform/formats/report/run_result.h"
#include "platform/soc/mark.h"

namespace pqvp::platform {

/// "keygen" for 0, and so on. One that has no name is "region9" or the like.
std::string region_name(unsigned number);

/// The other way round. Throws InputError for an unknown name.
unsigned region_number(std::string_view name);

/// Times the regions that firmware marks. They may nest, and none counts while they are paused.
class RegionTimer {
public:
    void on_mark(const Mark& mark);

    [[nodiscard]] bool was_entered(unsigned region) const {
        return begun_.contains(region) || results_.contains(region_name(region));
    }

    [[nodiscard]] const std::map<std::string, RegionResult>& results() const { return results_; }

private:
    std::map<unsigned, Cycle> begun_;
    std::map<std::string, RegionResult> results_;
    std::optional<Cycle> paused_at_;
    Cycles left_out_ = 0;
};

}  // namespace pqvp::platform
