// The functions of OpenSSL that pqvp calls.
#pragma once

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <stdexcept>

#include "base/delay_load.h"

namespace pqvp {

inline constexpr const char* libcrypto = "libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION);

PQVP_DELAY_LOAD(libcrypto, EVP_CIPHER_CTX_free);
PQVP_DELAY_LOAD(libcrypto, EVP_CIPHER_CTX_new);
PQVP_DELAY_LOAD(libcrypto, EVP_DigestFinalXOF);
PQVP_DELAY_LOAD(libcrypto, EVP_DigestFinal_ex);
PQVP_DELAY_LOAD(libcrypto, EVP_DigestInit_ex);
PQVP_DELAY_LOAD(libcrypto, EVP_DigestUpdate);
PQVP_DELAY_LOAD(libcrypto, EVP_EncryptInit_ex);
PQVP_DELAY_LOAD(libcrypto, EVP_EncryptUpdate);
PQVP_DELAY_LOAD(libcrypto, EVP_MD_CTX_free);
PQVP_DELAY_LOAD(libcrypto, EVP_MD_CTX_new);
PQVP_DELAY_LOAD(libcrypto, EVP_MD_fetch);
PQVP_DELAY_LOAD(libcrypto, EVP_MD_get_flags);
PQVP_DELAY_LOAD(libcrypto, EVP_aes_128_ctr);
PQVP_DELAY_LOAD(libcrypto, EVP_aes_128_ecb);
PQVP_DELAY_LOAD(libcrypto, EVP_aes_256_ctr);
PQVP_DELAY_LOAD(libcrypto, EVP_aes_256_ecb);
PQVP_DELAY_LOAD(libcrypto, SHA256);

/// OpenSSL's calls give 1 for success. Ours fail only if an algorithm is not installed.
inline void check_openssl(int result) {
    if (result != 1) {
        throw std::runtime_error{"OpenSSL lacks an algorithm that the golden references need"};
    }
}

}  // namespace pqvp
