#include "cosim/plugin/plugin.h"

#include <dlfcn.h>

#include <algorithm>
#include <bit>
#include <cassert>

#include "base/arithmetic.h"
#include "base/error.h"
#include "cosim/plugin/builder.h"

namespace pqvp::cosim {
namespace {

/// The library stays loaded, since it has thread-local objects with destructors.
abi::Create* load(const std::filesystem::path& path) {
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* symbol = library != nullptr ? dlsym(library, abi::create_symbol) : nullptr;
    if (symbol == nullptr) {
        const std::string cause = dlerror();
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
        throw InputError{"cannot load the built RTL, so the next run builds it again: {}", cause};
    }
    return reinterpret_cast<abi::Create*>(symbol);
}

constexpr std::size_t storage_bytes(unsigned width) {
    return width > 64 ? 4 * ceil_div(width, 32) : std::bit_ceil(ceil_div(width, 8));
}

}  // namespace

Plugin::Plugin(const Design& design)
    : block_{design.block}, instance_{load(build_plugin(design))()} {}

std::span<std::uint32_t> Plugin::wide_pin(std::string_view name, unsigned width) const {
    const std::size_t words = ceil_div(width, 32);
    return {static_cast<std::uint32_t*>(storage(name, width, 4 * words)), words};
}

void Plugin::open_wave(const std::filesystem::path& path) {
    if (!instance_->open_wave(instance_.get(), path.c_str())) {
        throw InputError{"{}: cannot write the waveform of {}", path.string(), block_};
    }
}

void* Plugin::storage(std::string_view name, unsigned width, std::size_t bytes) const {
    assert(bytes == storage_bytes(width));
    const auto pin = std::ranges::find(pins(), name, &abi::Pin::name);
    if (pin == pins().end()) {
        throw InputError{"the RTL of {} has no pin '{}'", block_, name};
    }
    if (pin->width != width) {
        throw InputError{"pin '{}' of the RTL of {} has {} bits, and must have {}", name, block_,
                         pin->width, width};
    }
    if (name.ends_with(pin->is_input ? "_o" : "_i")) {
        throw InputError{"pin '{}' of the RTL of {} must be an {}", name, block_,
                         pin->is_input ? "output" : "input"};
    }
    return pin->value;
}

}  // namespace pqvp::cosim
