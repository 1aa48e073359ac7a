#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "cosim/plugin/abi.h"
#include "cosim/plugin/design.h"

namespace pqvp::cosim {

/// One instance of a Verilated design. Its flip-flops start with random values, the same in every
/// run, and its inputs with 0.
class Plugin {
public:
    /// Builds the design unless the cache has it. Throws InputError if it does not compile, or if
    /// interrupted() ends the build.
    explicit Plugin(const Design& design);

    /// The storage of a pin: write an input, with no bit set above its width, and read an output
    /// after eval(). T is the smallest of the 8, 16, 32 and 64-bit types that holds `width` bits.
    /// Throws InputError if the pin is missing or has another width, or if a name that ends in
    /// `_i` or `_o` has the other direction.
    template <std::unsigned_integral T>
    [[nodiscard]] T& pin(std::string_view name, unsigned width) const {
        return *static_cast<T*>(storage(name, width, sizeof(T)));
    }

    /// As pin(), for more than 64 bits. The lowest word comes first.
    [[nodiscard]] std::span<std::uint32_t> wide_pin(std::string_view name, unsigned width) const;

    [[nodiscard]] std::span<const abi::Pin> pins() const {
        return {instance_->pins, instance_->pin_count};
    }

    /// Settles the logic. A clock edge is a change of the pin between two calls.
    void eval() { instance_->eval(instance_.get()); }

    /// Whether an assertion has failed, or the design has stopped itself. It costs one load.
    [[nodiscard]] bool failed() const { return instance_->failure != nullptr; }

    /// The first failure, with its file and line.
    [[nodiscard]] std::string failure() const { return failed() ? instance_->failure : ""; }

    /// Starts an FST file, which needs Design::tracing. Throws InputError if it cannot be written.
    void open_wave(const std::filesystem::path& path);

    /// Records all signals, if a waveform is open. Time must rise from call to call.
    void dump(std::uint64_t picoseconds) { instance_->dump(instance_.get(), picoseconds); }

    /// Completes the file. The destructor does that too.
    void close_wave() { instance_->close_wave(instance_.get()); }

private:
    struct Destroy {
        void operator()(abi::Instance* instance) const { instance->destroy(instance); }
    };

    [[nodiscard]] void* storage(std::string_view name, unsigned width, std::size_t bytes) const;

    std::string block_;
    std::unique_ptr<abi::Instance, Destroy> instance_;
};

}  // namespace pqvp::cosim
