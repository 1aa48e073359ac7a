#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "cosim/rtl/plugin/abi.h"
#include "cosim/rtl/plugin/design.h"

namespace pqvp::cosim {

/// Where flip-flops or a memory lie: elements of `width` bits, each in `element_bytes` of its own.
struct RegisterStorage {
    std::string name;  ///< From the top module on.
    std::span<std::uint8_t> bytes;
    std::size_t element_bytes;
    unsigned width;

    [[nodiscard]] std::uint64_t bits() const { return bytes.size() / element_bytes * width; }
};

/// One instance of a Verilated design. Its inputs start with 0. Its flip-flops start with random
/// values, and so does each 'x, the same for the same seed.
class Plugin {
public:
    /// Builds the design unless the cache has it. Throws InputError if it does not compile, or if
    /// interrupted() ends the build.
    Plugin(Design design, std::uint64_t seed);
    Plugin(const Plugin&) = delete;
    Plugin& operator=(const Plugin&) = delete;

    [[nodiscard]] const std::string& block() const { return design_.block; }

    /// The storage of a pin: write an input, with no bit set above its width, and read an output
    /// after eval(). T is the smallest of the 8, 16, 32 and 64-bit types that holds `width` bits.
    /// Throws InputError if the pin is missing or has another width, or if a name that ends in
    /// `_i` or `_o` has the other direction.
    template <std::unsigned_integral T>
    [[nodiscard]] T& pin(std::string_view name, unsigned width) const {
        return *static_cast<T*>(storage(name, width, sizeof(T)));
    }

    /// As pin(), for a width that is known only at run time.
    [[nodiscard]] const abi::Pin& find_pin(std::string_view name, unsigned width) const;

    /// As pin(), for more than 64 bits. The lowest word comes first.
    [[nodiscard]] std::span<std::uint32_t> wide_pin(std::string_view name, unsigned width) const;

    [[nodiscard]] std::span<const abi::Pin> pins() const {
        return {instance_->pins, instance_->pin_count};
    }

    /// Settles the logic. A clock edge is a change of the pin between two calls.
    void eval() {
        *sample_ ^= 1;
        eval_clock();
    }

    /// Whether it was built with Design::samples_inputs. A clock edge then sees the inputs of the
    /// eval() before it, and eval_clock() is quick, since it sees no other pin.
    [[nodiscard]] bool samples_inputs() const { return design_.samples_inputs; }
    void eval_clock() { instance_->eval(instance_.get()); }

    /// Until this is called only the checks in `initial` blocks count, since the state is random.
    /// Throws InputError if `$readmem` has not found its file.
    void start_checks();

    /// For a design into which faults are put, since silicon has no assertions.
    void stop_checks() { instance_->checking = false; }

    /// Runs the `final` blocks.
    void run_final() { instance_->run_final(instance_.get()); }

    /// All flip-flops and memories, by their hierarchical names.
    [[nodiscard]] std::map<std::string, Bytes> registers() const;

    /// The same in place. They may be changed, before an eval(), under Probing::write.
    [[nodiscard]] std::vector<RegisterStorage> register_storage() const;

    /// The storage of a pin.
    [[nodiscard]] static std::span<const std::uint8_t> bytes_of(const abi::Pin& pin);

    /// Whether an assertion has failed, or the design has stopped itself. It costs one load.
    [[nodiscard]] bool failed() const { return instance_->failure != nullptr; }

    /// The first failure, with its file and line.
    [[nodiscard]] std::string failure() const { return failed() ? instance_->failure : ""; }

    /// Starts a value change dump, which needs Design::tracing. `sink` gets it in pieces.
    void open_wave(std::function<void(std::string_view)> sink);

    /// Records all signals, if a waveform is open. Time must rise from call to call.
    void dump(std::uint64_t picoseconds) { instance_->dump(instance_.get(), picoseconds); }

    /// Completes the dump. The destructor does that too.
    void close_wave() { instance_->close_wave(instance_.get()); }

    /// For whoever clocks it to call, after the rising edge that ends a cycle.
    std::function<void(std::uint64_t cycle)> on_edge;

private:
    struct Destroy {
        void operator()(abi::Instance* instance) const { instance->destroy(instance); }
    };

    [[nodiscard]] void* storage(std::string_view name, unsigned width, std::size_t bytes) const;

    [[nodiscard]] abi::Host as_host();
    const char* find_file(const char* name);

    Design design_;
    std::string found_file_;
    std::function<void(std::string_view)> wave_sink_;
    std::unique_ptr<abi::Instance, Destroy> instance_;
    std::uint8_t no_sample_ = 0;
    std::uint8_t* sample_ = &no_sample_;
};

}  // namespace pqvp::cosim
