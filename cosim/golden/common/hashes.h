#pragma once

#include <cstddef>

#include "base/bytes.h"

namespace pqvp::golden {

Bytes sha256(ByteView message);
Bytes sha512(ByteView message);

Bytes sha3_256(ByteView message);
Bytes sha3_512(ByteView message);
Bytes shake128(ByteView message, std::size_t length);
Bytes shake256(ByteView message, std::size_t length);

/// By OpenSSL's name, such as "SHA2-384". `length` must be that of the digest, if that is fixed.
Bytes hash_by_name(const std::string& name, ByteView message, std::size_t length);

/// The sponge under cSHAKE128 or cSHAKE256, by `strength`: its padding, but no block in front.
Bytes cshake_sponge(unsigned strength, ByteView message, std::size_t length);

/// SP 800-185, section 3, with a `strength` of 128 or 256.
Bytes cshake(unsigned strength, ByteView message, std::size_t length, ByteView function_name,
             ByteView customization);

/// The encodings of SP 800-185, section 2.3.
Bytes left_encode(std::uint64_t value);
Bytes right_encode(std::uint64_t value);
Bytes encode_string(ByteView text);

}  // namespace pqvp::golden
