#include "platform/soc/plugin_library.h"

#include <dlfcn.h>

#include "cosim/blocks/user_block.h"

namespace pqvp::platform {

MakeTlmModel* tlm_model_maker(const std::filesystem::path& library) {
    return reinterpret_cast<MakeTlmModel*>(dlsym(cosim::open_plugin(library), "pqvp_tlm_model_1"));
}

}  // namespace pqvp::platform
