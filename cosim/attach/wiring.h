#pragma once

#include <map>
#include <span>
#include <vector>

#include "cosim/attach/description.h"
#include "cosim/rtl/run/clocked_design.h"

namespace pqvp::cosim {

struct NamedPort;

/// Which pin of a design does what, by its description and by the names of its pins. Each mistake
/// is an InputError with the board's line and the candidates.
class Wiring {
public:
    using Mention = RtlDescription::Mention;
    enum class Direction { input, output };

    /// Finds the clocks, the resets and the bus ports, and drives the tied inputs. `ports` may name
    /// `other_roles` as well as those of its buses. The description and the pins must outlive it.
    Wiring(const RtlDescription& description, std::span<const abi::Pin> pins,
           const std::vector<std::string>& other_roles = {});

    [[nodiscard]] const Clocking& clocking() const { return clocking_; }

    /// At most one is the subordinate of a bus, one a stream's input, and one its output.
    [[nodiscard]] const std::vector<BusPort>& ports() const { return ports_; }

    /// Takes a pin for a job. An input can have only one.
    PinSlice take(const Mention& pin, Direction direction, unsigned most_bits = 64);

    /// The same, for the pin that `ports` gives one of the other roles, if it does.
    std::optional<PinSlice> take_role(std::string_view role, Direction direction,
                                      unsigned most_bits = 64);

    /// The pins with no job yet.
    [[nodiscard]] std::vector<const abi::Pin*> free_pins() const;

    /// The inputs that stay 0, whole or in part.
    [[nodiscard]] std::vector<std::string> open_inputs() const;

private:
    [[nodiscard]] PinSlice slice(const Mention& pin, std::optional<Direction> direction) const;
    void claim(const PinSlice& pin, unsigned line);
    [[nodiscard]] std::vector<Mention> only_one(bool (*looks_right)(const abi::Pin&),
                                                std::string_view key) const;
    void tie(const RtlDescription::Tie& tie);
    void find_clocking();

    /// By protocol, with the line of the first.
    using NamedPorts = std::map<const Protocol*, std::pair<std::vector<NamedPort>, unsigned>>;
    [[nodiscard]] NamedPorts named_ports(const std::vector<std::string>& other_roles) const;
    void add_ports(const Protocol& protocol, unsigned line, const NamedPorts& named,
                   std::vector<const abi::Pin*>& left);
    void choose_among(Side side, bool is_stream);

    const RtlDescription& description_;
    std::span<const abi::Pin> pins_;
    std::vector<PinSlice> taken_;
    Clocking clocking_;
    std::vector<BusPort> ports_;
};

}  // namespace pqvp::cosim
