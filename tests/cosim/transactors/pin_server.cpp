// Usage: pin_server PROTOCOL PINS
//
// One transactor, for bus_models.py. Each line in is a cycle: the design's outputs, and perhaps a
// command. Each line out has the design's inputs for the next cycle, and perhaps a result.

#include <iostream>
#include <random>
#include <utility>

#include "base/bytes.h"
#include "cosim/attach/port_finder.h"
#include "cosim/transactors/axi_stream.h"
#include "cosim/transactors/bus_driver.h"
#include "cosim/transactors/bus_responder.h"
#include "fake_design.h"

namespace pqvp::test {
namespace {

using namespace cosim;

/// It stalls at random, and fails beyond its end.
struct SlowMemory final : BusTarget {
    std::optional<BusResponse> serve(const BusRequest& request) override {
        if (waiting && *waiting != request) {
            throw std::logic_error{"the responder changed its request"};
        }
        waiting = random() % 3 == 0 ? std::optional{request} : std::nullopt;
        if (waiting || request.address >= cells.size()) {
            return waiting ? std::nullopt : std::optional{BusResponse{.ok = false}};
        }
        BusResponse response;
        for (unsigned lane = 0; lane < 8; ++lane) {
            if ((request.lanes >> lane & 1) != 0) {
                std::uint8_t& cell = cells[request.address + lane];
                response.data |= std::uint64_t{cell} << (8 * lane);
                cell =
                    request.is_write ? static_cast<std::uint8_t>(request.data >> (8 * lane)) : cell;
            }
        }
        return response;
    }

    Bytes cells;
    std::optional<BusRequest> waiting;
    std::mt19937 random{1};
};

/// Takes the rest of a line, and writes the result.
using Step = std::function<void(std::istream& command, std::ostream& result)>;

/// Command: IS_WRITE OFFSET DATA STROBE. Result: OK DATA.
Step step_of(BusDriver& driver) {
    return [&driver](std::istream& command, std::ostream& result) {
        if (const BusDriver::Reply reply = driver.sample()) {
            result << reply->ok << ' ' << reply->data;
        }
        driver.drive();
        models::RegisterAccess access;
        if (unsigned strobe = 0;
            command >> access.is_write >> access.offset >> access.data >> strobe) {
            access.strobe = static_cast<std::uint8_t>(strobe);
            driver.begin(access);
        }
    };
}

/// Command: what the memory is to hold. Result: what it held.
Step step_of(BusResponder& responder, SlowMemory& memory) {
    return [&](std::istream& command, std::ostream& result) {
        if (std::string content; command >> content) {
            result << to_hex(std::exchange(memory.cells, from_hex(content).value()));
        }
        responder.sample();
        responder.drive();
    };
}

/// Command: DATA SIZE IS_LAST. Result: 1 once that has gone.
Step step_of(StreamFeeder& feeder) {
    return [&feeder](std::istream& command, std::ostream& result) {
        if (feeder.sample()) {
            result << 1;
            feeder.offer(std::nullopt);
        }
        std::uint64_t data = 0;
        unsigned size = 0;
        if (bool is_last = false; command >> data >> size >> is_last) {
            feeder.offer(models::Beat::of(data, size, is_last));
        }
        feeder.drive();
    };
}

/// Result: DATA SIZE IS_LAST.
Step step_of(StreamDrainer& drainer) {
    return [&drainer, accepts = false, random = std::mt19937{1}](std::istream&,
                                                                 std::ostream& result) mutable {
        if (const auto beat = drainer.sample(); beat && accepts) {
            result << beat->data << ' ' << beat->size() << ' ' << beat->last;
        }
        drainer.accept(accepts = random() % 3 != 0);
        drainer.drive();
    };
}

int run_cycles(const FakeDesign& design, const Transactor& transactor, const Step& step) {
    for (std::string line; std::getline(std::cin, line) && transactor.fault().empty();) {
        std::istringstream words{line};
        for (const abi::Pin& pin : design.pins) {
            if (std::uint64_t value = 0; !pin.is_input && words >> value) {
                Signal{pin}.set(value);
            }
        }
        std::ostringstream result;
        step(words, result);
        for (const abi::Pin& pin : design.pins) {
            if (pin.is_input) {
                std::cout << Signal{pin}.get() << ' ';
            }
        }
        std::cout << result.str() << std::endl;
    }
    std::cerr << transactor.fault();
    return transactor.fault().empty() ? 0 : 1;
}

int serve(const std::string& protocol, const std::string& pins) {
    const FakeDesign design{pins};
    std::vector<const abi::Pin*> left = design.all();
    const BusPort port = find_ports(find_protocol(protocol), left).at(0);
    port.check();
    if (port.protocol->family == Protocol::Family::stream) {
        if (port.side == Side::manager) {
            StreamDrainer drainer{port};
            return run_cycles(design, drainer, step_of(drainer));
        }
        StreamFeeder feeder{port};
        return run_cycles(design, feeder, step_of(feeder));
    }
    if (port.side == Side::manager) {
        SlowMemory memory;
        const std::unique_ptr<BusResponder> responder = make_responder(port, memory);
        return run_cycles(design, *responder, step_of(*responder, memory));
    }
    const std::unique_ptr<BusDriver> driver = make_driver(port);
    return run_cycles(design, *driver, step_of(*driver));
}

}  // namespace
}  // namespace pqvp::test

extern "C" int sc_main(int argc, char** argv) {
    return argc == 3 ? pqvp::test::serve(argv[1], argv[2]) : 2;
}
