#define MLDSA_SET 44
#include "library/mldsa.h"
