#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/scheme.h"
#include "cosim/golden/sves/sves.h"

namespace pqvp::golden {
namespace {

using sves::Set;

/// Under a real key the first attempt succeeds. Under h = 0, some messages never do.
constexpr int max_attempts = 64;

Outputs keygen(const Set& set, const Values& /*inputs*/, Random& random) {
    const auto [sk, pk] = sves::keygen(set, random);
    return Values{slice(sk, 0, 2 * set.d), slice(sk, 2 * set.d, 2 * set.d), pk};
}

Outputs encrypt(const Set& set, const Values& inputs, Random& random) {
    const Bytes& message = inputs[1];
    for (int attempt = 0; attempt < max_attempts && message.size() <= set.max_message; ++attempt) {
        const Bytes b = random.draw(set.l);
        const auto [outcome, ct] = sves::encrypt(set, inputs[0], message, b);
        if (outcome == sves::Attempt::Outcome::success) {
            return Values{b, ct};
        }
    }
    return std::nullopt;
}

Outputs decrypt(const Set& set, const Values& inputs, Random& /*random*/) {
    const auto message = sves::decrypt(set, {concat(inputs[0], inputs[1]), inputs[2]}, inputs[3]);
    return message ? Outputs{Values{*message}} : std::nullopt;
}

Record standard_inputs(const Set& set, unsigned count, Random& seeds) {
    const std::array<std::size_t, 5> lengths{32, 1, 100, set.max_message - 1, set.max_message};
    Record record = draw_seed(count, seeds);
    record["msg"] =
        shake256(concat(to_bytes("msg"), record["seed"]), lengths[count % lengths.size()]);
    return record;
}

Scheme scheme_of(const Set& set, std::string description) {
    return {.name = set.name,
            .title = std::string{"NTRUEncrypt SVES "} + set.name,
            .description = std::move(description),
            .fields = {{.name = "seed", .size = Drbg::seed_size},
                       {.name = "f_pos", .size = 2 * set.d, .secret = true},
                       {.name = "f_neg", .size = 2 * set.d, .secret = true},
                       {.name = "pk", .size = set.packed_size()},
                       {.name = "msg",
                        .size = 0,
                        .secret = true,
                        .max_size = set.max_message,
                        .length_name = "mlen"},
                       {.name = "b", .size = set.l, .secret = true},
                       {.name = "ct", .size = set.packed_size()}},
            .operations = {{.name = "keygen",
                            .outputs = {"f_pos", "f_neg", "pk"},
                            .golden = std::bind_front(keygen, set),
                            .draws = true},
                           {.name = "encrypt",
                            .inputs = {"pk", "msg"},
                            .outputs = {"b", "ct"},
                            .golden = std::bind_front(encrypt, set),
                            .draws = true},
                           {.name = "decrypt",
                            .inputs = {"f_pos", "f_neg", "pk", "ct"},
                            .outputs = {"msg"},
                            .golden = std::bind_front(decrypt, set)}},
            .standard_inputs = std::bind_front(standard_inputs, set)};
}

}  // namespace

std::vector<Scheme> sves_schemes() {
    return {scheme_of(sves::sets[0], "NTRUEncrypt SVES, 192 bits")
                .with_digest(authors_code_record,
                             "55679caab8306fb5c646559e91fee17a9bcb18dfb738b3b70e4f0cfb1b8151fb"),
            scheme_of(sves::sets[1], "NTRUEncrypt SVES, 256 bits")
                .with_digest(authors_code_record,
                             "9bf24c400bdc9e2082333a499e0515ac647389ae83f3b4cea150dbc38f4e6c5d")};
}

}  // namespace pqvp::golden
