#define MLDSA_SET 65
#include "library/mldsa.h"
