// The three parameter sets, with operations for the interfaces that NIST's records do not reach.
#include <algorithm>

#include "cosim/golden/mldsa/mldsa.h"

namespace pqvp::golden {
namespace {

using Dsa = std::shared_ptr<const MlDsa>;

/// What is signed: M' from `inputs[1]` on, or nothing if it is refused.
using Formatter = std::optional<Bytes> (*)(const Values& inputs);

std::optional<Bytes> with_context(const Values& inputs) {
    return MlDsa::format_message(inputs[1], inputs[2]);
}

std::optional<Bytes> as_given(const Values& inputs) {
    return inputs[1];
}

Outputs verdict(bool valid) {
    return valid ? Outputs{Values{}} : std::nullopt;
}

enum class Hedge { drawn, zero, last_input };

auto signer(const Dsa& dsa, Formatter format, Hedge hedge) {
    return [=](const Values& inputs, Random& random) -> Outputs {
        const std::optional<Bytes> message = format(inputs);
        if (!message) {
            return std::nullopt;
        }
        const Bytes rnd = hedge == Hedge::drawn  ? random.draw(MlDsa::seed_size)
                          : hedge == Hedge::zero ? Bytes(MlDsa::seed_size)
                                                 : inputs.back();
        return Values{dsa->sign_mu(inputs[0], MlDsa::signer_mu(inputs[0], *message), rnd)};
    };
}

auto verifier(const Dsa& dsa, Formatter format) {
    return [=](const Values& inputs, Random& /*random*/) {
        const std::optional<Bytes> message = format(inputs);
        return verdict(message && dsa->verify_mu(inputs[0], MlDsa::verifier_mu(inputs[0], *message),
                                                 inputs.back()));
    };
}

std::vector<Operation> further_operations(const Dsa& dsa) {
    const auto sign_mu = [dsa](const Values& inputs, Random& /*random*/) {
        return Values{dsa->sign_mu(inputs[0], inputs[1], inputs[2])};
    };
    const auto verify_mu = [dsa](const Values& inputs, Random& /*random*/) {
        return verdict(dsa->verify_mu(inputs[0], inputs[1], inputs[2]));
    };
    return {
        {"sign_hedged",
         {"sk", "msg", "ctx"},
         {"sig"},
         signer(dsa, with_context, Hedge::drawn),
         true},
        {"sign_deterministic",
         {"sk", "msg", "ctx"},
         {"sig"},
         signer(dsa, with_context, Hedge::zero)},
        {"sign_internal", {"sk", "msg", "rnd"}, {"sig"}, signer(dsa, as_given, Hedge::last_input)},
        {"sign_mu", {"sk", "mu", "rnd"}, {"sig"}, sign_mu},
        {"verify_context", {"pk", "msg", "ctx", "sig"}, {}, verifier(dsa, with_context)},
        {"verify_internal", {"pk", "msg", "sig"}, {}, verifier(dsa, as_given)},
        {"verify_mu", {"pk", "mu", "sig"}, {}, verify_mu},
    };
}

/// What other files than NIST's records hold.
void add_published_fields(Scheme& scheme, std::size_t signature_size) {
    std::vector<Field>& fields = scheme.fields;
    std::ranges::find(fields, "msg", &Field::name)->other_names = {"message", "m"};
    // A seed of 32 bytes is xi itself.
    fields.front() = {.name = "seed", .size = MlDsa::seed_size, .max_size = Drbg::seed_size};
    fields.insert(
        fields.begin() + 1,
        {{.name = "xi", .size = MlDsa::seed_size},
         {.name = "rnd", .size = MlDsa::seed_size, .secret = true, .other_names = {"rng"}}});
    // A context or a signature of a wrong length must reach the implementation, to be refused.
    fields.insert(
        fields.end(),
        {{.name = "ctx", .size = 0, .max_size = 1024, .other_names = {"context"}},
         {.name = "mu", .size = MlDsa::mu_size},
         {.name = "sig", .size = 0, .max_size = 2 * signature_size, .other_names = {"signature"}}});
    std::ranges::find(scheme.operations, "keygen", &Operation::name)->coins = {"xi"};
    std::ranges::find(scheme.operations, "sign", &Operation::name)->coins = {"rnd"};
}

Scheme make_scheme(unsigned category, const MlDsa::Parameters& parameters) {
    const Dsa dsa = std::make_shared<const MlDsa>(parameters);
    const std::string number = std::to_string(10 * parameters.k + parameters.l);
    Scheme scheme =
        signature_scheme("mldsa" + number, "ML-DSA-" + number,
                         "FIPS 204 signature, category " + std::to_string(category), dsa);
    add_published_fields(scheme, dsa->sizes().signature);
    for (Operation& operation : further_operations(dsa)) {
        operation.in_records = false;
        scheme.operations.push_back(std::move(operation));
    }
    return scheme;
}

}  // namespace

std::vector<Scheme> mldsa_schemes() {
    constexpr long q = fips::dsa_q;
    return {make_scheme(2, {4, 4, 2, 39, 128, 1L << 17, (q - 1) / 88, 80})
                .with_digest(pqclean_record,
                             "9a196e7fb32fbc93757dc2d8dc1924460eab66303c0c08aeb8b798fb8d8f8cf3"),
            make_scheme(3, {6, 5, 4, 49, 192, 1L << 19, (q - 1) / 32, 55})
                .with_digest(pqclean_record,
                             "7cb96242eac9907a55b5c84c202f0ebd552419c50b2e986dc2e28f07ecebf072"),
            make_scheme(5, {8, 7, 2, 60, 256, 1L << 19, (q - 1) / 32, 75})
                .with_digest(pqclean_record,
                             "4537905d2aabcf302fab2f242baed293459ecda7c230e6a67063b02c7e2840ed")};
}

}  // namespace pqvp::golden
