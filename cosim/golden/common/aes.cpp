#include "cosim/golden/common/aes.h"

#include <cassert>
#include <memory>

#include "base/openssl.h"

namespace pqvp::golden {
namespace {

Bytes encrypt(const EVP_CIPHER* cipher, ByteView key, const std::uint8_t* counter, ByteView text) {
    assert(key.size() == 16 || key.size() == 32);
    const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context{EVP_CIPHER_CTX_new(),
                                                                             EVP_CIPHER_CTX_free};
    check_openssl(EVP_EncryptInit_ex(context.get(), cipher, nullptr, key.data(), counter));
    Bytes result(text.size());
    int written = 0;
    check_openssl(EVP_EncryptUpdate(context.get(), result.data(), &written, text.data(),
                                    static_cast<int>(text.size())));
    return result;
}

}  // namespace

Bytes aes_ecb(ByteView key, ByteView blocks) {
    assert(blocks.size() % 16 == 0);
    return encrypt(key.size() == 16 ? EVP_aes_128_ecb() : EVP_aes_256_ecb(), key, nullptr, blocks);
}

Bytes aes_ctr(ByteView key, ByteView counter, std::size_t length) {
    assert(counter.size() == 16);
    return encrypt(key.size() == 16 ? EVP_aes_128_ctr() : EVP_aes_256_ctr(), key, counter.data(),
                   Bytes(length));
}

}  // namespace pqvp::golden
