#include "cosim/golden/common/random.h"

#include <cassert>
#include <numeric>

#include "base/error.h"
#include "cosim/golden/common/aes.h"
#include "cosim/golden/common/packing.h"

namespace pqvp::golden {

Drbg::Drbg(ByteView seed) {
    assert(seed.size() == seed_size);
    update(seed);
}

Drbg Drbg::of_standard_seeds() {
    Bytes seed(seed_size);
    std::iota(seed.begin(), seed.end(), 0);
    return Drbg{seed};
}

Bytes Drbg::draw(std::size_t length) {
    Bytes bytes = next_blocks(length);
    update({});
    return bytes;
}

Bytes Drbg::next_blocks(std::size_t length) {
    Bytes counters;
    while (counters.size() < length) {
        auto digit = counter_.rbegin();
        while (digit != counter_.rend() && ++*digit == 0) {
            ++digit;
        }
        counters.insert(counters.end(), counter_.begin(), counter_.end());
    }
    return slice(aes_ecb(key_, counters), 0, length);
}

void Drbg::update(ByteView data) {
    Bytes state = next_blocks(seed_size);
    for (std::size_t i = 0; i < data.size(); ++i) {
        state[i] ^= data[i];
    }
    Cutter parts{state};
    key_ = parts.take(key_.size());
    counter_ = parts.rest();
}

Bytes FixedRandom::draw(std::size_t length) {
    if (length > bytes_.size() - used_) {
        throw InputError{"the operation needs {} random bytes, but {} are given", used_ + length,
                         bytes_.size()};
    }
    return slice(bytes_, std::exchange(used_, used_ + length), length);
}

}  // namespace pqvp::golden
