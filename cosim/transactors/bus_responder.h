#pragma once

#include <memory>
#include <optional>

#include "cosim/transactors/transactor.h"

namespace pqvp::cosim {

/// One beat that a design asks for. Data sits in its byte lanes of the bus.
struct BusRequest {
    std::uint64_t address = 0;  ///< Of lane 0, so a multiple of the bus's width.
    std::uint64_t data = 0;     ///< Zero outside `lanes`, and for a read.
    std::uint8_t lanes = 0;     ///< A write may have none.
    bool is_write = false;

    /// Such as "the read of 0x80000004".
    [[nodiscard]] std::string to_string() const;

    bool operator==(const BusRequest&) const = default;
};

struct BusResponse {
    bool ok = true;
    std::uint64_t data = 0;
};

/// What lies behind a responder: memory, and the rest of the SoC.
class BusTarget {
public:
    /// It is asked again in each cycle, for the same request and no other, until it responds. The
    /// pins show the response in the cycle after that.
    virtual std::optional<BusResponse> serve(const BusRequest& request) = 0;

protected:
    ~BusTarget() = default;
};

/// The subordinate of a design's manager port.
class BusResponder : public Transactor {
public:
    /// To be called in each cycle, once the design has settled.
    virtual void sample() = 0;

    /// Whether a transfer is under way, so that the clock must go on.
    [[nodiscard]] virtual bool busy() const = 0;

    [[nodiscard]] bool takes_errors() const { return takes_errors_; }

protected:
    BusResponder(const BusPort& port, BusTarget& target, bool takes_errors)
        : Transactor{port}, target_{target}, takes_errors_{takes_errors} {}

    /// An error that the design cannot be told of is a fault.
    std::optional<BusResponse> serve(const BusRequest& request) {
        const std::optional<BusResponse> response = target_.serve(request);
        if (response && !response->ok && !takes_errors_) [[unlikely]] {
            report_lost_error(request);
        }
        return response;
    }

    [[nodiscard]] unsigned all_lanes() const { return (1U << bytes()) - 1; }

    /// The lanes from `address` to the end of its aligned piece of 2^size_log2 bytes.
    [[nodiscard]] unsigned lanes_at(std::uint64_t address, unsigned size_log2) const {
        const auto first = static_cast<unsigned>(address & (bytes() - 1));
        const unsigned end = (first | ((1U << size_log2) - 1)) + 1;
        return static_cast<unsigned>(low_bits(end) & ~low_bits(first));
    }

    [[nodiscard]] BusRequest read_of(std::uint64_t address, std::uint64_t lanes) const {
        return {.address = address & ~std::uint64_t{bytes() - 1},
                .lanes = static_cast<std::uint8_t>(lanes & all_lanes())};
    }
    [[nodiscard]] BusRequest write_of(std::uint64_t address, std::uint64_t lanes,
                                      std::uint64_t data) const {
        BusRequest request = read_of(address, lanes);
        request.data = data & bits_of_lanes(request.lanes);
        request.is_write = true;
        return request;
    }

private:
    void report_lost_error(const BusRequest& request);

    BusTarget& target_;
    bool takes_errors_;
};

/// For a manager port that has passed its check(). The pins then show an idle bus.
std::unique_ptr<BusResponder> make_responder(const BusPort& port, BusTarget& target);

}  // namespace pqvp::cosim
