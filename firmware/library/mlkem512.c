#define MLKEM_SET 512
#include "library/mlkem.h"
