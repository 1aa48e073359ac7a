#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pqvp::cosim {

/// An end of a bus. The source of a stream is its manager.
enum class Side { subordinate, manager };

/// One signal of a protocol.
struct SignalRule {
    enum class Need {
        always,
        writes,  ///< A port has all of these or none, and so for `reads`. It has one of the two.
        reads,
        managers,  ///< Only a subordinate can do without it.
        optional,
    };
    enum class Kind { control, data, strobes };

    /// Its role, and then other names that it goes by. Those with a `!` are active low.
    std::string_view names;
    Side source;
    Need need;
    unsigned least_bits = 1;
    unsigned most_bits = least_bits;
    Kind kind = Kind::control;

    [[nodiscard]] std::string_view role() const { return names.substr(0, names.find(' ')); }
};

struct Protocol {
    enum class Family { axi, apb, ahb, wishbone, obi, sram, stream };

    std::string_view name;  ///< As `bus` in a board file has it.
    Family family;
    std::vector<SignalRule> signals;
};

/// A protocol comes before those whose ports look like a part of its own.
std::span<const Protocol> protocols();

/// Throws InputError if there is none of this name.
const Protocol& find_protocol(std::string_view name);

}  // namespace pqvp::cosim
