#define MLKEM_SET 768
#include "library/mlkem.h"
