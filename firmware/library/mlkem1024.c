#define MLKEM_SET 1024
#include "library/mlkem.h"
