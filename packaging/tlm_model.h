#pragma once

#include <systemc>

/// Makes a SystemC module a part that a board can have. Its constructor takes an sc_module_name.
/// Use this once in a library of pqvp_add_tlm_model(), outside any namespace.
#define PQVP_TLM_MODEL(...)                                                         \
    extern "C" [[gnu::visibility("default")]] sc_core::sc_module* pqvp_tlm_model_1( \
        const char* name) {                                                         \
        return new __VA_ARGS__(sc_core::sc_module_name{name});                      \
    }
