#pragma once

#include <cstddef>

#include "base/bytes.h"

namespace pqvp::golden {

/// Encrypts whole 16-byte blocks, each by itself. A key has 16 or 32 bytes.
Bytes aes_ecb(ByteView key, ByteView blocks);

/// The key stream that starts at `counter`, a 16-byte big-endian number.
Bytes aes_ctr(ByteView key, ByteView counter, std::size_t length);

}  // namespace pqvp::golden
