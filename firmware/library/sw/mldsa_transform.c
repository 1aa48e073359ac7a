#define POLY_Q 8380417
#include "library/sw/transform.h"
