#pragma once

#include <stdexcept>

namespace pqvp::golden {

/// OpenSSL's calls give 1 for success. Ours fail only if an algorithm is not installed.
inline void check_openssl(int result) {
    if (result != 1) {
        throw std::runtime_error{"OpenSSL lacks an algorithm that the golden references need"};
    }
}

}  // namespace pqvp::golden
