#define MLDSA_SET 87
#include "library/mldsa.h"
