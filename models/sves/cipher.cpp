#include "models/sves/cipher.h"

#include <algorithm>

#include "models/sha2/compression.h"

namespace pqvp::models {
namespace {

using regs::sves::Error;
using Fields = std::vector<std::uint16_t>;

constexpr unsigned coefficient_bits = 11;
constexpr unsigned chunk_bits = 13;

/// `count` fields, the top bit first. Zeros follow the bytes.
Fields cut(ByteView bytes, unsigned width, std::size_t count) {
    Fields fields(count);
    std::uint32_t window = 0;
    unsigned held = 0;
    std::size_t next = 0;
    for (std::uint16_t& field : fields) {
        for (; held < width; held += 8, ++next) {
            window = window << 8 | (next < bytes.size() ? bytes[next] : 0);
        }
        held -= width;
        field = static_cast<std::uint16_t>(window >> held & low_bits(width));
    }
    return fields;
}

Bytes join(const Fields& fields, unsigned width) {
    Bytes bytes(ceil_div(fields.size() * width, 8));
    auto next = bytes.begin();
    std::uint64_t window = 0;
    unsigned held = 0;
    for (const std::uint16_t field : fields) {
        window = window << width | (field & low_bits(width));
        for (held += width; held >= 8; held -= 8) {
            *next++ = static_cast<std::uint8_t>(window >> (held - 8));
        }
    }
    if (held != 0) {
        *next = static_cast<std::uint8_t>(window << (8 - held));
    }
    return bytes;
}

Bytes hash_stream(ByteView seed, unsigned hashes) {
    using Sha256 = Sha2State<std::uint32_t>;
    Bytes counted = concat(Sha256{}.finish(seed), Bytes(4));
    Bytes stream;
    for (; counted.back() < hashes; ++counted.back()) {
        std::ranges::copy(Sha256{}.finish(counted), std::back_inserter(stream));
    }
    return stream;
}

std::uint16_t lift(unsigned trit) {
    return trit == 2 ? 0xffff : static_cast<std::uint16_t>(trit);
}

}  // namespace

SvesCipher::SvesCipher(const SvesSet& set, SvesHashes hashes, ByteView public_key)
    : set_{set},
      hashes_{hashes},
      h_{cut(public_key, coefficient_bits, set.n)},
      key_start_{concat(public_key.first(set.random_size))} {}

SvesCipher::Result SvesCipher::encrypt(ByteView b, ByteView message) const {
    std::optional<Polynomial> e = blind(b, message);
    std::optional<Bytes> trits = e ? mask(*e) : std::nullopt;
    if (!e || !trits) {
        return {Error::too_few_hashes};
    }
    const Bytes length{static_cast<std::uint8_t>(message.size())};
    const Fields pairs = cut(concat(b, length, message), 3, ceil_div(set_.n, 2));
    for (std::size_t i = 0; i < set_.n; ++i) {
        const unsigned plain = i % 2 == 0 ? pairs[i / 2] / 3U : pairs[i / 2] % 3U;
        (*trits)[i] = static_cast<std::uint8_t>(((*trits)[i] + plain) % 3);
        (*e)[i] += lift((*trits)[i]);
    }
    return is_balanced(*trits) ? Result{.output = join(*e, coefficient_bits)}
                               : Result{Error::low_weight};
}

SvesCipher::Result SvesCipher::decrypt(ByteView private_key, ByteView ciphertext) const {
    Polynomial big_r = cut(ciphertext, coefficient_bits, set_.n);
    const auto fe = sparse_product(cut(private_key, 16, 2 * set_.d), set_.n, big_r);
    const auto unused_bits =
        static_cast<unsigned>(8 * ciphertext.size() - coefficient_bits * set_.n);
    if (!fe || (ciphertext.back() & low_bits(unused_bits)) != 0) {
        return {Error::rejected};
    }
    Bytes trits(set_.n);
    for (std::size_t i = 0; i < set_.n; ++i) {
        // This is the centred value plus 1024, which is 1 mod 3.
        const unsigned raised = (big_r[i] + 3U * (*fe)[i] + 1024) % 2048;
        trits[i] = static_cast<std::uint8_t>((raised + 2) % 3);
        big_r[i] -= lift(trits[i]);
    }
    const std::optional<Bytes> masking = mask(big_r);
    if (!masking || !is_balanced(trits)) {
        return {Error::rejected};
    }
    for (std::size_t i = 0; i < set_.n; ++i) {
        trits[i] = static_cast<std::uint8_t>((trits[i] + 3 - (*masking)[i]) % 3);
    }
    return unformat(trits, big_r);
}

SvesCipher::Result SvesCipher::unformat(const Bytes& trits, const Polynomial& big_r) const {
    Fields pairs(ceil_div(set_.n, 2));
    for (std::size_t i = 0; i < set_.n; ++i) {
        pairs[i / 2] += static_cast<std::uint16_t>(i % 2 == 0 ? 3 * trits[i] : trits[i]);
    }
    const Bytes formatted = join(pairs, 3);
    const ByteView b = ByteView{formatted}.first(set_.random_size);
    const ByteView text = ByteView{formatted}.subspan(set_.random_size);
    const std::size_t length = text[0];
    if (std::ranges::max(pairs) > 7 || length > set_.max_message ||
        std::ranges::max(text.subspan(1 + length)) != 0) {
        return {Error::rejected};
    }
    const std::optional<Polynomial> again = blind(b, text.subspan(1, length));
    if (!again || join(*again, coefficient_bits) != join(big_r, coefficient_bits)) {
        return {Error::rejected};
    }
    return {.output = concat(text.first(1 + set_.max_message))};
}

/// The product with the ternary polynomial of the first 2 d distinct candidates below `limit`.
std::optional<SvesCipher::Polynomial> SvesCipher::sparse_product(const Polynomial& candidates,
                                                                 std::size_t limit,
                                                                 const Polynomial& operand) const {
    // Whole runs of this length let the compiler use vector instructions.
    using Run = std::array<std::uint16_t, 64>;
    constexpr std::size_t run = std::tuple_size_v<Run>;

    std::vector<std::size_t> indices;
    std::vector<bool> taken(set_.n);
    for (const std::size_t candidate : candidates) {
        if (candidate < limit && !taken[candidate % set_.n]) {
            taken[candidate % set_.n] = true;
            indices.push_back(candidate % set_.n);
        }
    }
    if (indices.size() < 2 * set_.d) {
        return std::nullopt;
    }

    Polynomial twice = operand;
    twice.insert(twice.end(), operand.begin(), operand.end());
    twice.resize(2 * set_.n + run);
    Polynomial product;
    for (std::size_t start = 0; start < set_.n; start += run) {
        Run sum{};
        for (std::size_t k = 0; k < set_.d; ++k) {
            const std::uint16_t* plus = &twice[start + set_.n - indices[k]];
            const std::uint16_t* minus = &twice[start + set_.n - indices[set_.d + k]];
            for (std::size_t i = 0; i < run; ++i) {
                sum[i] += static_cast<std::uint16_t>(plus[i] - minus[i]);
            }
        }
        product.insert(product.end(), sum.begin(), sum.end());
    }
    product.resize(set_.n);
    return product;
}

std::optional<SvesCipher::Polynomial> SvesCipher::blind(ByteView b, ByteView message) const {
    const Bytes stream = hash_stream(concat(set_.oid, message, b, key_start_), hashes_.for_indices);
    const std::size_t limit = (1U << chunk_bits) / set_.n * set_.n;
    return sparse_product(cut(stream, chunk_bits, 8 * stream.size() / chunk_bits), limit, h_);
}

std::optional<Bytes> SvesCipher::mask(const Polynomial& big_r) const {
    Bytes trits;
    for (unsigned byte : hash_stream(join(big_r, 2), hashes_.for_mask)) {
        const int digits = byte < 243 ? 5 : 0;
        for (int digit = 0; digit < digits; ++digit, byte /= 3) {
            trits.push_back(static_cast<std::uint8_t>(byte % 3));
        }
    }
    if (trits.size() < set_.n) {
        return std::nullopt;
    }
    trits.resize(set_.n);
    return trits;
}

bool SvesCipher::is_balanced(const Bytes& trits) const {
    std::array<std::size_t, 3> counts{};
    for (const std::uint8_t trit : trits) {
        ++counts[trit];
    }
    return std::ranges::min(counts) >= set_.d;
}

}  // namespace pqvp::models
