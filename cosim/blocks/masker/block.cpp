#include <algorithm>
#include <deque>

#include "cosim/blocks/masker/checker.h"
#include "cosim/check/block_type.h"
#include "cosim/golden/fips/rounding.h"
#include "models/masker/masker.h"

namespace pqvp::cosim {
namespace {

using golden::fips::kem_q;
using golden::fips::Polynomial;
using regs::masker::Arguments;

/// Plans whole decapsulations, since only their end shows what the block has decided. Half of them
/// are valid, and the others miss by one in one coefficient.
class MaskerGenerator final : public Generator {
public:
    Stimulus next(Random& random) override {
        if (planned_.empty()) {
            plan(random);
        }
        if (random.one_in(10)) {
            Stimulus stray{planned_[random.between(0, 99) % planned_.size()].command};
            stray.command.words[random.between(0, regs::masker::layout.argument_count - 1)] =
                random.pick({0U, 1U, 4U, 5U, 6U, 7U, 12U, 16U, 1576U, 1U << 16, ~0U});
            return stray;
        }
        Stimulus stimulus = std::move(planned_.front());
        planned_.pop_front();
        return stimulus;
    }

private:
    using Opcode = regs::masker::Opcode;

    void plan(Random& random) {
        const Bytes key_hash = random.bytes(32);
        const Polynomial w = near_boundaries(random, 1);
        const Bytes message = golden::pack(golden::fips::compress(w, 1), 1);

        std::vector<Stimulus> comparisons;
        Bytes ciphertext;
        const bool longest = random.one_in(10);
        const unsigned parts = longest ? 2 : random.between(1, 2);
        const unsigned wrong_part = random.between(0, 2 * parts - 1);
        for (unsigned part = 0; part < parts; ++part) {
            Arguments arguments = sampling(random, Opcode::compare);
            arguments.bits = longest ? 11 - 6 * part : random.between(1, 11);
            arguments.count = longest ? 4 - 3 * part : random.between(1, 2);
            arguments.message = random.between(0, 1);
            Bytes shares;
            for (unsigned i = 0; i < arguments.count; ++i) {
                Polynomial sum = near_boundaries(random, arguments.bits);
                const Polynomial fields = golden::fips::compress(sum, arguments.bits);
                ciphertext = concat(ciphertext, golden::pack(fields, arguments.bits));
                if (part == wrong_part && i == 0) {
                    push_out(random, sum, arguments.bits);
                }
                const Polynomial addend = masker_addend(arguments, i, message, key_hash);
                shares =
                    concat(shares, split(random, golden::fips::Ring::kem().subtract(sum, addend)));
            }
            comparisons.push_back({Command::from(arguments), shares});
        }

        const Bytes opening = concat(random.bytes(32), ciphertext, key_hash);
        add({Opcode::seed});
        add({Opcode::open, static_cast<std::uint32_t>(ciphertext.size())}, opening);
        add({Opcode::decode}, split(random, w));
        if (random.one_in(2)) {
            add(sampling(random, Opcode::noise));
        }
        planned_.insert(planned_.end(), comparisons.begin(), comparisons.end());
        if (random.one_in(4)) {
            Arguments too_much = sampling(random, Opcode::compare);
            too_much.bits = 1;
            add(too_much);
        }
        add({Opcode::finish});
        add({Opcode::remainder});
    }

    static Arguments sampling(Random& random, Opcode opcode) {
        return {.opcode = opcode,
                .eta = random.between(2, 3),
                .nonce = random.between(0, 15),
                .count = random.pick({1U, 1U, 2U, 4U})};
    }

    /// On either side of where compression gives the next field.
    static Polynomial near_boundaries(Random& random, unsigned bits) {
        Polynomial f(golden::fips::n);
        for (long& x : f) {
            const long half_steps = 2 * random.between(0, (1U << bits) - 1) + 1;
            x = ((half_steps * kem_q >> (bits + 1)) + random.between(0, 1)) % kem_q;
        }
        return f;
    }

    /// Moves one coefficient to the nearest value that compresses to another field.
    static void push_out(Random& random, Polynomial& f, unsigned bits) {
        long& x = f[random.pick({0U, 255U, random.between(0, 255)})];
        const long direction = random.pick({1L, kem_q - 1});
        for (const Polynomial field = golden::fips::compress({x}, bits);
             golden::fips::compress({x}, bits) == field;) {
            x = (x + direction) % kem_q;
        }
    }

    /// A share need not be reduced.
    static Bytes split(Random& random, const Polynomial& f) {
        Polynomial mask(golden::fips::n);
        std::ranges::generate(mask, [&] {
            return random.one_in(8) ? random.pick({0U, 1U, 3328U, 3329U}) : random.between(0, 4095);
        });
        const golden::fips::Ring& ring = golden::fips::Ring::kem();
        std::array shares{ring.subtract(f, ring.reduce(mask)), mask};
        std::swap(shares[0], shares[random.between(0, 1)]);
        return concat(golden::pack(shares[0], 12), golden::pack(shares[1], 12));
    }

    void add(const Arguments& arguments, Bytes input = {}) {
        planned_.push_back({Command::from(arguments), std::move(input)});
    }

    std::deque<Stimulus> planned_;
};

}  // namespace

BlockType masker_block() {
    return {.name = "masker",
            .description = "ML-KEM's hashing, rounding and comparing, on secrets in two shares",
            .layout = &regs::masker::layout,
            .parameters = models::masker_parameters(),
            .make_model = make<models::Masker>,
            .make_checker = make<MaskerChecker>,
            .make_generator = make<MaskerGenerator>};
}

}  // namespace pqvp::cosim
