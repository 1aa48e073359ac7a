#pragma once

#include "cosim/golden/common/hashes.h"
#include "platform/formats/vectors/registry.h"

namespace pqvp::test {

/// What calls.c prints for 'a', by the golden references.
inline std::string answers_of_all_sets() {
    std::string lines;
    for (const auto& [kem, dsa, ct_size] : {std::tuple{"mlkem512", "mldsa44", 768},
                                            {"mlkem768", "mldsa65", 1088},
                                            {"mlkem1024", "mldsa87", 1568}}) {
        const auto run = [](const char* scheme, const char* operation, const golden::Values& inputs,
                            std::size_t coins = 0) {
            golden::FixedRandom random{Bytes(coins, 7)};
            return cosim::find_scheme(scheme)
                .operation(operation)
                .golden(inputs, random)
                .value()
                .back();
        };
        const Bytes dk = run(kem, "keygen", {}, 64);
        const Bytes signature =
            run(dsa, "sign_deterministic",
                {run(dsa, "keygen", {}, 32), to_bytes("message"), to_bytes("context")});
        for (const Bytes& line : {golden::sha3_256(dk), run(kem, "decaps", {dk, Bytes(ct_size, 7)}),
                                  golden::sha3_256(signature)}) {
            lines += to_hex(line) + '\n';
        }
    }
    return lines;
}

}  // namespace pqvp::test
