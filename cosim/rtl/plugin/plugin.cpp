#include "cosim/rtl/plugin/plugin.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <random>

#include "base/arithmetic.h"
#include "base/delay_load.h"
#include "base/error.h"
#include "base/inputs.h"
#include "cosim/rtl/plugin/builder.h"
#include "cosim/rtl/plugin/fusesoc.h"
#include "cosim/rtl/plugin/sampling.h"
#include "cosim/rtl/plugin/sources.h"

namespace pqvp::cosim {
namespace {

/// The library stays loaded, since it has thread-local objects with destructors.
abi::Create* load(const std::filesystem::path& path) {
    return reinterpret_cast<abi::Create*>(
        library_function(path.c_str(), abi::create_symbol, "the built RTL"));
}

/// Verilator takes 0 for "choose one", and gives seeds that are near each other like values.
int verilator_seed(std::uint64_t seed) {
    return static_cast<int>(std::mt19937_64{seed}() >> 33) | 1;
}

/// Where a file that the design opens may be, the likeliest first.
std::vector<std::filesystem::path> places_for(const Design& design,
                                              const std::filesystem::path& name) {
    std::vector<std::filesystem::path> places;
    if (!design.project) {
        for (const SourceFile& source : read_rtl(design)) {  // The top module is the last.
            places.insert(places.begin(), source.origin.parent_path() / name);
        }
        return places;
    }
    const FileList files = list_files(*design.project);
    std::ranges::copy_if(files.images, std::back_inserter(places),
                         [&](const auto& image) { return image.filename() == name.filename(); });
    for (const std::filesystem::path& folder : files.search_path()) {
        places.push_back(folder / name);
    }
    if (files.core) {
        places.push_back(files.core->parent_path() / name);
        // FuseSoC would have copied it from any place, so only a name that is unique will do.
        if (const auto found = files_among_cores(files, '/' + name.filename().string());
            found.size() == 1) {
            places.push_back(*found.begin());
        }
    }
    places.push_back(design.project->folder / name);
    return places;
}

constexpr std::size_t storage_bytes(unsigned width) {
    return width > 64 ? 4 * ceil_div(width, 32) : std::bit_ceil(ceil_div(width, 8));
}

}  // namespace

Plugin::Plugin(Design design, std::uint64_t seed)
    : design_{std::move(design)},
      instance_{load(build_plugin(design_))(as_host(), verilator_seed(seed))} {
    if (design_.samples_inputs) {
        sample_ = &pin<std::uint8_t>(sampler_pin, 1);
    }
}

abi::Host Plugin::as_host() {
    return {
        .self = this,
        .find_file = [](void* self,
                        const char* name) { return static_cast<Plugin*>(self)->find_file(name); },
        .write_wave =
            [](void* self, const char* text, std::size_t size) {
                static_cast<Plugin*>(self)->wave_sink_({text, size});
            }};
}

/// Beside a source file, or else in the working folder.
const char* Plugin::find_file(const char* name) {
    found_file_ = name;
    for (const std::filesystem::path& place : places_for(design_, name)) {
        if (std::error_code ignored; exists(place, ignored)) {
            found_file_ = place;
            break;
        }
    }
    note_input(found_file_);
    return found_file_.c_str();
}

void Plugin::start_checks() {
    if (instance_->lacks_file) {
        throw InputError{"the RTL of {} cannot start: {}, beside its sources or in this folder",
                         block(), failure()};
    }
    instance_->checking = true;
}

std::map<std::string, Bytes> Plugin::registers() const {
    std::map<std::string, Bytes> all;
    for (const RegisterStorage& one : register_storage()) {
        all[one.name].assign(one.bytes.begin(), one.bytes.end());
    }
    return all;
}

std::vector<RegisterStorage> Plugin::register_storage() const {
    std::vector<RegisterStorage> all;
    instance_->visit_registers(instance_.get(), &all, [](void* visitor, const abi::Register* one) {
        static_cast<decltype(all)*>(visitor)->push_back(
            {one->name,
             {static_cast<std::uint8_t*>(one->value), one->bytes},
             one->element_bytes,
             one->width});
    });
    return all;
}

std::span<const std::uint8_t> Plugin::bytes_of(const abi::Pin& pin) {
    return {static_cast<const std::uint8_t*>(pin.value), storage_bytes(pin.width)};
}

std::span<std::uint32_t> Plugin::wide_pin(std::string_view name, unsigned width) const {
    const std::size_t words = ceil_div(width, 32);
    return {static_cast<std::uint32_t*>(storage(name, width, 4 * words)), words};
}

void Plugin::open_wave(std::function<void(std::string_view)> sink) {
    wave_sink_ = std::move(sink);
    instance_->open_wave(instance_.get());
}

void* Plugin::storage(std::string_view name, unsigned width, std::size_t bytes) const {
    assert(bytes == storage_bytes(width));
    return find_pin(name, width).value;
}

const abi::Pin& Plugin::find_pin(std::string_view name, unsigned width) const {
    const auto pin = std::ranges::find(pins(), name, &abi::Pin::name);
    if (pin == pins().end()) {
        throw InputError{"the RTL of {} has no pin '{}'", block(), name};
    }
    if (pin->width != width) {
        throw InputError{"pin '{}' of the RTL of {} has {} bits, and must have {}", name, block(),
                         pin->width, width};
    }
    if (name.ends_with(pin->is_input ? "_o" : "_i")) {
        throw InputError{"pin '{}' of the RTL of {} must be an {}", name, block(),
                         pin->is_input ? "output" : "input"};
    }
    return *pin;
}

}  // namespace pqvp::cosim
