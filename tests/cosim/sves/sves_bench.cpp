// Prints the CPU seconds of the sves model, beat by beat on a bench, beside those of the `sw`
// firmware compiled for the host. Both load the key for each message.
#include <fmt/core.h>

#include <ctime>

#include "cosim/blocks/registry.h"
#include "cosim/blocks/sves/generator.h"
#include "cosim/check/bench.h"

extern "C" {
#include "crypto/sves/backend.h"
}

namespace {

using namespace pqvp;
using regs::sves::Arguments;
using regs::sves::Opcode;

void compare(std::string_view name, const auto& model, const auto& software) {
    constexpr int repeats = 1000;
    double model_seconds = 0;
    double software_seconds = 0;
    for (int i = 0; i < repeats; ++i) {
        const std::clock_t start = std::clock();
        const Bytes modelled = model();
        const std::clock_t middle = std::clock();
        const Bytes computed = software();
        model_seconds += static_cast<double>(middle - start) / CLOCKS_PER_SEC;
        software_seconds += static_cast<double>(std::clock() - middle) / CLOCKS_PER_SEC;
        if (modelled != computed) {
            throw std::runtime_error{"the model and the software disagree"};
        }
    }
    fmt::print("sves model, {}\t{}\t{}\n", name, model_seconds, software_seconds);
}

}  // namespace

int main() try {
    const golden::sves::Set& set = golden::sves::sets[1];
    golden::Drbg random = golden::Drbg::of_standard_seeds();
    const golden::sves::Keys keys = golden::sves::keygen(set, random);
    const Bytes b = random.draw(set.l);
    const Bytes message = random.draw(set.max_message);
    Bytes ct(set.packed_size());
    Bytes text(1 + set.max_message);

    const cosim::BlockType& type = cosim::find_accelerator("sves");
    const auto model = type.make_model(type.defaults());
    cosim::Bench bench{*type.layout, *model};
    const auto run = [&](Opcode opcode, ByteView head, ByteView data) {
        const auto length = static_cast<std::uint32_t>(data.size());
        return bench
            .run(Arguments{opcode, regs::sves::ParameterSet::ees1499ep1, length},
                 concat(head, data))
            .output;
    };

    compare(
        "encryption",
        [&] {
            run(Opcode::load_public_key, {}, keys.pk);
            return run(Opcode::encrypt, b, message);
        },
        [&] {
            backend_encrypt(ct.data(), b.data(), message.data(), message.size(), keys.pk.data());
            return ct;
        });
    compare(
        "decryption",
        [&] {
            run(Opcode::load_public_key, {}, keys.pk);
            run(Opcode::load_private_key, {}, keys.sk);
            return run(Opcode::decrypt, {}, ct);
        },
        [&] {
            backend_decrypt(text.data(), ct.data(), keys.sk.data(), keys.pk.data());
            return text;
        });
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
