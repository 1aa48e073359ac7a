// Scalar multiplication on the Kummer surface, with no ladder: lift, multiply, and project.
#include <algorithm>

#include "cosim/golden/common/ntl.h"
#include "cosim/golden/common/scheme.h"
#include "cosim/golden/kummer/surface.h"

namespace pqvp::golden {
namespace {

using kummer::Surface;
using NTL::ZZ_p;

constexpr std::size_t element_size = 16;
constexpr std::size_t point_size = 3 * element_size;
constexpr std::size_t scalar_size = 32;

constexpr std::string_view generator =
    "481A934EA651B3AEE7C24920DCC3E01BDF367EE01898656430A6AB8ECD16B423"
    "1E441572053DAEC74DA24744385CB35D";

/// From x/y, x/z and x/t. Nothing if one of them is 0, or is not below p.
std::optional<Surface::Point> unwrap(ByteView bytes) {
    Surface::Point point{NTL::INIT_SIZE, 1, ZZ_p{1}};
    for (Cutter parts{bytes}; point.length() < 4;) {
        const NTL::ZZ ratio = from_little_endian(parts.take(element_size));
        if (ratio == 0 || ratio >= Surface::prime()) {
            return std::nullopt;
        }
        point.append(inv(NTL::conv<ZZ_p>(ratio)));
    }
    return point;
}

Outputs wrap(const Surface::Point& point) {
    if (std::any_of(point.begin(), point.end(), [](const ZZ_p& a) { return a == 0; })) {
        return std::nullopt;
    }
    const auto ratio = [&](long i) {
        return to_little_endian(rep(point[0] / point[i]), element_size);
    };
    return Values{concat(ratio(1), ratio(2), ratio(3))};
}

Outputs scalarmult(const Values& inputs, Random& /*random*/) {
    const Surface surface;
    const std::optional<Surface::Point> point = unwrap(inputs[1]);
    std::optional<kummer::Lift> lift = point ? surface.lift(*point) : std::nullopt;
    if (!lift) {
        return std::nullopt;
    }
    lift->divisor =
        surface.jacobian(lift->sign).multiply(from_little_endian(inputs[0]), lift->divisor);
    return wrap(surface.project(*lift));
}

/// A public key: a scalar from the standard seed, on the generator.
Record draw_inputs(unsigned /*count*/, Random& seeds) {
    Drbg random{seeds.draw(Drbg::seed_size)};
    return {{"scalar", random.draw(scalar_size)}, {"point", from_hex(generator).value_or(Bytes{})}};
}

}  // namespace

std::vector<Scheme> kummer_schemes() {
    return {{
        .name = "kummer",
        .title = "Kummer",
        .description = "Diffie-Hellman on a genus-2 Kummer surface; not post-quantum",
        .fields = {{"scalar", scalar_size, true}, {"point", point_size}, {"result", point_size}},
        .operations = {{"scalarmult", {"scalar", "point"}, {"result"}, scalarmult}},
        .standard_inputs = draw_inputs,
    }};
}

}  // namespace pqvp::golden
