#pragma once

#include "base/bytes.h"

namespace pqvp::cosim {

/// The sponge of FIPS 202, a byte at a time, with its state in the open.
struct PlainSponge {
    std::size_t rate = 0;
    std::uint8_t suffix = 0;  ///< The domain bits, and the first bit of the padding.
    Bytes state = Bytes(200);
    std::size_t used = 0;  ///< Of the rate. A full block waits until another byte has to pass.
    bool is_padded = false;

    void absorb(ByteView message);
    Bytes squeeze(std::size_t length);

private:
    std::uint8_t& next_byte();
};

}  // namespace pqvp::cosim
