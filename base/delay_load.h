// Delay loading, for a large C library that most runs never call.
#pragma once

namespace pqvp {

/// The library stays loaded. Throws InputError, which calls it `what`, if either is missing.
void* library_function(const char* file, const char* name, const char* what = "a library");

}  // namespace pqvp

/// Declares a stand-in of the same name, which looks the function up at its first call.
#define PQVP_DELAY_LOAD(soname, function)                                                 \
    inline constexpr auto function = [](auto... arguments) {                              \
        static const auto loaded =                                                        \
            reinterpret_cast<decltype(&::function)>(library_function(soname, #function)); \
        return loaded(arguments...);                                                      \
    }
