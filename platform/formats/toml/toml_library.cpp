// Compiles toml++, which Debian ships as source and as a shared library, but not as a static one.
#define TOML_IMPLEMENTATION
// Some of its assertions fail on malformed text, just before it reports the mistake.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
