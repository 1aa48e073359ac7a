#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/parameters.h"
#include "models/regs/layout.h"

namespace pqvp::cosim {
struct BlockType;
}

namespace pqvp::platform {

class DeviceTree;
class Fabric;
struct Instance;

/// A kind of part, of which a board has instances.
struct PartType {
    enum class Presence {
        optional,
        essential,  ///< Each board has the instance of this name.
        unique,     ///< The same, and it has no other.
    };
    enum class Rtl {
        none,
        fixed,   ///< Its parameters come in by pins, or stay outside.
        shaped,  ///< Its parameters are those of the RTL.
    };

    std::string name;
    std::string description;
    Presence presence = Presence::optional;
    Rtl rtl = Rtl::none;
    std::vector<Parameter> parameters;  ///< With their defaults.

    /// Those of `base`, `size`, `controller` and `irq` that a board may choose.
    std::vector<Parameter> placement;
    std::uint32_t window_size = 0;  ///< Unless the board chooses it.
    const regs::Layout* layout = nullptr;
    bool is_memory = false;
    bool takes_user_rtl = false;  ///< Whether an instance may have a table `[NAME.rtl]`.
    bool shares_name = false;     ///< Whether a part of another type may have its name.
    bool is_read_only = false;    ///< A memory that takes no store.
    bool is_nonvolatile = false;  ///< A memory with a `file`, and registers at `controller`.
    const cosim::BlockType* accelerator = nullptr;

    /// Makes the instance, as model or RTL, and binds its ports. It chooses between the two alone.
    std::function<void(Fabric&, const Instance&)> build;

    /// Writes `compatible`, and what else that binding asks for. By default it is "pqvp,TYPE".
    std::function<void(DeviceTree&)> describe;
};

/// In the order of `pqvp list`. It grows when a board file brings a user's accelerator.
const std::deque<PartType>& part_types();

/// The type of each instance that is a user's SystemC model.
const PartType& tlm_model_type();

/// The type of each instance that is a user's RTL, and has no model.
const PartType& user_rtl_type();

// For the definitions of types.
std::vector<Parameter> listed(const Parameters& parameters);
std::vector<Parameter> placement_of(const regs::Layout& layout);
std::vector<Parameter> free_placement();

}  // namespace pqvp::platform
