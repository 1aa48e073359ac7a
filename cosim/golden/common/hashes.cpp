#include "cosim/golden/common/hashes.h"

#include <cassert>
#include <map>
#include <memory>

#include "base/arithmetic.h"
#include "base/openssl.h"

namespace pqvp::golden {
namespace {

/// Looking an algorithm up takes longer than hashing a short message, so each is kept.
class Hash {
public:
    explicit Hash(const char* name) : algorithm_{EVP_MD_fetch(nullptr, name, nullptr)} {}

    Bytes operator()(ByteView message, std::size_t length) const {
        const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context{EVP_MD_CTX_new(),
                                                                         EVP_MD_CTX_free};
        check_openssl(EVP_DigestInit_ex(context.get(), algorithm_, nullptr));
        check_openssl(EVP_DigestUpdate(context.get(), message.data(), message.size()));
        Bytes digest(length);
        if ((EVP_MD_get_flags(algorithm_) & EVP_MD_FLAG_XOF) == 0) {
            check_openssl(EVP_DigestFinal_ex(context.get(), digest.data(), nullptr));
        } else if (length > 0) {
            check_openssl(EVP_DigestFinalXOF(context.get(), digest.data(), length));
        }
        return digest;
    }

private:
    const EVP_MD* algorithm_;
};

Bytes shortest_big_endian(std::uint64_t value) {
    Bytes bytes;
    do {
        bytes.insert(bytes.begin(), static_cast<std::uint8_t>(value));
        value >>= 8;
    } while (value != 0);
    return bytes;
}

}  // namespace

Bytes sha256(ByteView message) {
    static const Hash hash{"SHA2-256"};
    return hash(message, 32);
}

Bytes sha512(ByteView message) {
    static const Hash hash{"SHA2-512"};
    return hash(message, 64);
}

Bytes sha3_256(ByteView message) {
    static const Hash hash{"SHA3-256"};
    return hash(message, 32);
}

Bytes sha3_512(ByteView message) {
    static const Hash hash{"SHA3-512"};
    return hash(message, 64);
}

Bytes shake128(ByteView message, std::size_t length) {
    static const Hash hash{"SHAKE-128"};
    return hash(message, length);
}

Bytes shake256(ByteView message, std::size_t length) {
    static const Hash hash{"SHAKE-256"};
    return hash(message, length);
}

Bytes hash_by_name(const std::string& name, ByteView message, std::size_t length) {
    static std::map<std::string, Hash> known;
    return known.try_emplace(name, name.c_str()).first->second(message, length);
}

Bytes cshake_sponge(unsigned strength, ByteView message, std::size_t length) {
    assert(strength == 128 || strength == 256);
    // OpenSSL has no cSHAKE, but the digests under its KMAC are this sponge.
    static const Hash hash128{"KECCAK-KMAC-128"};
    static const Hash hash256{"KECCAK-KMAC-256"};
    return (strength == 128 ? hash128 : hash256)(message, length);
}

Bytes cshake(unsigned strength, ByteView message, std::size_t length, ByteView function_name,
             ByteView customization) {
    if (function_name.empty() && customization.empty()) {
        return (strength == 128 ? shake128 : shake256)(message, length);
    }
    const std::size_t rate = (1600 - 2 * strength) / 8;
    Bytes prefix =
        concat(left_encode(rate), encode_string(function_name), encode_string(customization));
    prefix.resize(ceil_div(prefix.size(), rate) * rate);
    return cshake_sponge(strength, concat(prefix, message), length);
}

Bytes left_encode(std::uint64_t value) {
    const Bytes digits = shortest_big_endian(value);
    return concat(Bytes{static_cast<std::uint8_t>(digits.size())}, digits);
}

Bytes right_encode(std::uint64_t value) {
    const Bytes digits = shortest_big_endian(value);
    return concat(digits, Bytes{static_cast<std::uint8_t>(digits.size())});
}

Bytes encode_string(ByteView text) {
    return concat(left_encode(8 * text.size()), text);
}

}  // namespace pqvp::golden
