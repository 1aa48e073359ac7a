#pragma once

#include <filesystem>

namespace sc_core {  // NOLINT(readability-identifier-naming)
class sc_module;     // NOLINT(readability-identifier-naming)
}

namespace pqvp::platform {

using MakeTlmModel = sc_core::sc_module*(const char* name);

/// The function that PQVP_TLM_MODEL() has put into a library, which stays loaded. Null if the
/// library is of another kind. Throws InputError if it cannot be loaded.
MakeTlmModel* tlm_model_maker(const std::filesystem::path& library);

}  // namespace pqvp::platform
