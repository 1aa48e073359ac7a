#include <algorithm>
#include <deque>
#include <set>

#include "cosim/blocks/ntt/checker.h"
#include "cosim/check/block_type.h"
#include "models/ntt/ntt.h"

namespace pqvp::cosim {
namespace {

using golden::fips::dsa_q;
using golden::fips::kem_q;
using regs::ntt::Arguments;
using regs::ntt::Opcode;
using regs::ntt::Ring;

/// Works in a few slots of each ring, so that results feed one another, and reads most of them out.
class NttGenerator final : public Generator {
public:
    explicit NttGenerator(const Parameters& parameters) : slots_{parameters.get("slots")} {}

    Stimulus next(Random& random) override {
        if (planned_.empty()) {
            plan(random);
        }
        Stimulus stimulus = std::move(planned_.front());
        planned_.pop_front();
        if (random.one_in(12)) {
            const std::uint32_t odd =
                random.pick({0U, 1U, 2U, 12U, 13U, 24U, slots_, 3329U, 4104U, 8380417U, ~0U});
            stimulus.command.words[random.between(0, regs::ntt::layout.argument_count - 1)] = odd;
        }
        return stimulus;
    }

private:
    void plan(Random& random) {
        const Ring ring = random.pick({Ring::kem, Ring::dsa});
        const std::uint32_t full_width = ring == Ring::kem ? 12 : 23;
        Arguments arguments = random_arguments(random, ring);
        for (const std::uint32_t slot : {arguments.a, arguments.b, arguments.c}) {
            if (filled_.insert(slot).second || random.one_in(5)) {
                add({.opcode = Opcode::unpack,
                     .ring = ring,
                     .destination = slot,
                     .bits = full_width},
                    golden::pack(corner_cases(random, arguments), full_width));
            }
        }
        add(arguments,
            random.one_in(8) ? Bytes(512, random.pick<std::uint8_t>({0, 0xff})) : Bytes{});
        if (arguments.opcode == Opcode::sample_uniform ||
            arguments.opcode == Opcode::sample_bounded) {
            arguments.resume = 1;
            arguments.length = 8 * random.between(1, 110);
            add(arguments);
        }
        if (arguments.opcode < Opcode::pack) {
            add({.opcode = Opcode::pack,
                 .ring = ring,
                 .a = arguments.destination,
                 .bits = full_width});
        }
    }

    Arguments random_arguments(Random& random, Ring ring) const {
        const bool kem = ring == Ring::kem;
        const auto slot = [&] { return random.pick({0U, 2U, slots_ - 2}) + (kem ? 0 : 1); };
        const auto opcode = static_cast<Opcode>(
            random.between(0, static_cast<std::uint32_t>(Opcode::check_low_norm)));
        const auto q = static_cast<std::uint32_t>(kem ? kem_q : dsa_q);
        Arguments arguments{opcode, ring, slot(), slot(), slot(), slot()};
        arguments.bits =
            opcode >= Opcode::high_bits ? random.pick({4U, 6U}) : random.between(1, kem ? 12 : 23);
        arguments.bound = random.pick({random.between(0, q - 1), random.between(0, q / 88), q / 2,
                                       q / 2 + 1, q / 32, q / 32 + 1, q / 88, q / 88 + 1});
        if (opcode == Opcode::sample_binomial || opcode == Opcode::sample_bounded) {
            arguments.bound = random.pick({2U, kem ? 3U : 4U});
        }
        arguments.length = 8 * random.between(1, 110);
        return arguments;
    }

    /// Coefficients next to where a rounding changes, or all within the command's norm bound but
    /// one.
    static golden::Coefficients corner_cases(Random& random, const Arguments& arguments) {
        const long q = arguments.ring == Ring::kem ? kem_q : dsa_q;
        const auto below = [&](long limit) {
            return long{random.between(0, static_cast<std::uint32_t>(limit - 1))};
        };
        const long step = random.pick({1L, q, q / 2, q / 32, q / 88, 1L << 12});
        golden::Coefficients f(golden::fips::n);
        for (long& x : f) {
            x = step * below(q / step + 1) + below(3) - 1;
        }
        if (arguments.opcode >= Opcode::check_norm) {
            std::ranges::generate(f, [&] { return below(3) - 1; });
            f[random.pick({0U, 255U, random.between(0, 255)})] =
                (long{arguments.bound} - below(2)) * random.pick({1L, -1L});
        }
        return golden::fips::map(f, [q](long x) { return golden::mod(x, q); });
    }

    void add(const Arguments& arguments, Bytes input = {}) {
        planned_.push_back({Command::from(arguments), std::move(input)});
    }

    std::uint32_t slots_;
    std::set<std::uint32_t> filled_;
    std::deque<Stimulus> planned_;
};

}  // namespace

BlockType ntt_block() {
    return {.name = "ntt",
            .description = "polynomial operations for ML-KEM and ML-DSA",
            .layout = &regs::ntt::layout,
            .parameters = models::ntt_parameters(),
            .make_model = make<models::Ntt>,
            .make_checker = make<NttChecker>,
            .make_generator = make<NttGenerator>,
            .answers = {regs::ntt::Error::starved}};
}

}  // namespace pqvp::cosim
