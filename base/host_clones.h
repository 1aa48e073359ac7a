#pragma once

/// Compiles a function a second time, for x86-64 hosts with AVX2, BMI and POPCNT. The loader picks.
#if defined(__x86_64__) && !defined(__clang__)
#define PQVP_HOST_CLONES [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define PQVP_HOST_CLONES
#endif
