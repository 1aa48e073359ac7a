// The functions of libdw that pqvp calls.
#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>

#include "base/delay_load.h"

namespace pqvp::platform {

inline constexpr const char* libdw = "libdw.so.1";

PQVP_DELAY_LOAD(libdw, dwarf_aggregate_size);
PQVP_DELAY_LOAD(libdw, dwarf_attr);
PQVP_DELAY_LOAD(libdw, dwarf_begin);
PQVP_DELAY_LOAD(libdw, dwarf_bytesize);
PQVP_DELAY_LOAD(libdw, dwarf_cfi_addrframe);
PQVP_DELAY_LOAD(libdw, dwarf_child);
PQVP_DELAY_LOAD(libdw, dwarf_diename);
PQVP_DELAY_LOAD(libdw, dwarf_end);
PQVP_DELAY_LOAD(libdw, dwarf_filesrc);
PQVP_DELAY_LOAD(libdw, dwarf_formref_die);
PQVP_DELAY_LOAD(libdw, dwarf_formstring);
PQVP_DELAY_LOAD(libdw, dwarf_formudata);
PQVP_DELAY_LOAD(libdw, dwarf_frame_cfa);
PQVP_DELAY_LOAD(libdw, dwarf_frame_register);
PQVP_DELAY_LOAD(libdw, dwarf_get_units);
PQVP_DELAY_LOAD(libdw, dwarf_getcfi);
PQVP_DELAY_LOAD(libdw, dwarf_getsrcfiles);
PQVP_DELAY_LOAD(libdw, dwarf_getsrclines);
PQVP_DELAY_LOAD(libdw, dwarf_haspc);
PQVP_DELAY_LOAD(libdw, dwarf_lineaddr);
PQVP_DELAY_LOAD(libdw, dwarf_lineendsequence);
PQVP_DELAY_LOAD(libdw, dwarf_lineno);
PQVP_DELAY_LOAD(libdw, dwarf_linesrc);
PQVP_DELAY_LOAD(libdw, dwarf_onesrcline);
PQVP_DELAY_LOAD(libdw, dwarf_siblingof);
PQVP_DELAY_LOAD(libdw, dwarf_tag);

}  // namespace pqvp::platform
