#define POLY_Q 3329
#include "library/sw/transform.h"
