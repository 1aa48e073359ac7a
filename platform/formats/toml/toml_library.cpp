// Compiles toml++, which Debian ships as source and as a shared library, but not as a static one.
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
