#include "timer.h"

#include <pqvp/tlm_model.h>

PQVP_TLM_MODEL(Timer)
