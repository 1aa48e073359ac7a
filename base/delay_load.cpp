#include "base/delay_load.h"

#include <dlfcn.h>

#include "base/error.h"

namespace pqvp {

void* library_function(const char* file, const char* name, const char* what) {
    void* library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) {
        throw InputError{"cannot load {}: {}", what, dlerror()};
    }
    return function;
}

}  // namespace pqvp
