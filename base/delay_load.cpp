#include "base/delay_load.h"

#include <dlfcn.h>

#include "base/error.h"

namespace pqvp {

void* library_function(const char* soname, const char* name) {
    void* library = dlopen(soname, RTLD_LAZY | RTLD_LOCAL);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) {
        throw InputError{"cannot load a library: {}", dlerror()};
    }
    return function;
}

}  // namespace pqvp
