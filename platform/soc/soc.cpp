#include "platform/soc/soc.h"

#include <utility>

#include "platform/soc/hardware.h"
#include "platform/soc/loader.h"
#include "platform/soc/regions.h"

namespace pqvp::platform {
namespace {

constexpr Cycles progress_interval = 1'000'000;

/// Sockets carry nothing until the kernel has bound them. After this no module can be added.
void elaborate(models::RunControl& control) {
    if (sc_core::sc_get_status() == sc_core::SC_ELABORATION) {
        control.pause();
        sc_core::sc_start();
    }
}

/// Acts on --rtl-from and --wave-region.
void follow_region(const Mark& mark, const RunOptions& options, Hardware& hardware) {
    if (options.rtl_from && mark.code == Mark::begin_region + *options.rtl_from) {
        for (auto& [name, site] : hardware.accelerators) {
            site.hand_over();
        }
    }
    const auto [first, last] = options.wave_cycles;
    if (options.wave_region && mark.code == Mark::begin_region + *options.wave_region) {
        hardware.rtl_run.waveform()->limit(std::max(first, mark.cycle), last);
    } else if (options.wave_region && mark.code == Mark::end_region + *options.wave_region) {
        hardware.rtl_run.waveform()->limit(never, never);
    }
}

/// An error if --rtl-from or --wave-region has had no effect on a run.
std::optional<Verdict> missed_window(const RunOptions& options, const RegionTimer& regions,
                                     const RunResult& result) {
    const auto error = [](const char* option, unsigned region, const char* cause) {
        return Verdict{Status::error,
                       fmt::format("--{} {}: {}", option, region_name(region), cause)};
    };
    for (const auto& [option, region] :
         {std::pair{"rtl-from", options.rtl_from}, {"wave-region", options.wave_region}}) {
        if (region && !regions.was_entered(*region)) {
            return error(option, *region, "the firmware never entered this region");
        }
    }
    if (options.rtl_from && std::ranges::none_of(result.blocks, [](const auto& block) {
            return block.second.impl == "rtl";
        })) {
        return error("rtl-from", *options.rtl_from, "no block of --rtl was used from there on");
    }
    return std::nullopt;
}

RunOptions checked(RunOptions options) {
    if (options.rtl.empty() && (options.wave || options.rtl_from)) {
        throw InputError{"--{} needs --rtl", options.wave ? "wave" : "rtl-from"};
    }
    return options;
}

}  // namespace

struct Soc::State {
    State(Board chosen_board, RunOptions chosen_options)
        : board{std::move(chosen_board)}, options{std::move(chosen_options)} {}

    Board board;
    RunOptions options;
    Hardware hardware{"soc", board, options};
    RegionTimer regions;
    std::vector<std::function<void()>> progress_listeners;
    Cycle next_progress = 0;
    bool concluded = false;
    bool paused_by_listener = false;
};

Soc::Soc(Board board, RunOptions options)
    : state_{std::make_unique<State>(std::move(board), checked(std::move(options)))} {
    on_mark([this](const Mark& mark) {
        state_->regions.on_mark(mark);
        follow_region(mark, state_->options, hardware());
    });
    if (const RunOptions& chosen = state_->options; chosen.wave) {
        hardware().rtl_run.waveform()->limit(chosen.wave_region ? never : chosen.wave_cycles.first,
                                             chosen.wave_cycles.second);
    }
    on_progress([this] { hardware().console.flush(); });
    hardware().cpu.hooks().on_quantum = [this] {
        if (now() >= state_->next_progress) {
            state_->next_progress = now() + progress_interval;
            for (const auto& listener : state_->progress_listeners) {
                listener();
            }
        }
    };
}

Soc::~Soc() = default;

void Soc::load(const ElfImage& image) {
    load_image(image, board(), hardware());
}

void Soc::run() {
    simulate(&models::Cpu::run);
}

void Soc::step() {
    simulate(&models::Cpu::step);
}

void Soc::simulate(void (models::Cpu::*advance)()) {
    state_->paused_by_listener = false;
    (hardware().cpu.*advance)();
    if (finished() && !std::exchange(state_->concluded, true)) {
        conclude();
    }
    hardware().console.flush();
}

void Soc::conclude() {
    if (control().verdict()->status == Status::crash) {
        for (auto& [name, site] : hardware().accelerators) {
            site.audit_stall(now());
        }
    }
    if (const std::optional<std::string> failure = hardware().rtl_run.finish()) {
        control().overturn_pass({Status::fail, *failure});
    }
}

bool Soc::paused_by_listener() const {
    return state_->paused_by_listener;
}

models::RunControl& Soc::control() {
    return hardware().control;
}

bool Soc::finished() const {
    return state_->hardware.control.verdict().has_value();
}

Cycle Soc::now() const {
    return state_->hardware.cpu.cycles();
}

RunResult Soc::result() const {
    RunResult result{.verdict = state_->hardware.control.verdict().value_or(Verdict{}),
                     .cycles = now(),
                     .instructions = state_->hardware.cpu.instructions(),
                     .regions = state_->regions.results()};
    for (const auto& [name, site] : state_->hardware.accelerators) {
        result.blocks[name] = site.result();
        result.checks.add(site.checks());
        if (site.failure() && result.verdict.status == Status::crash) {
            result.verdict = {Status::fail, *site.failure()};
        }
    }
    if (options().rtl.contains("cpu")) {
        result.checks.add({"RTL instruction", "the interpreter", *result.instructions});
    }
    if (result.verdict.passed() && finished()) {
        result.verdict = missed_window(options(), state_->regions, result).value_or(result.verdict);
    }
    return result;
}

void Soc::on_mark(std::function<void(const Mark&)> listener) {
    hardware().cpu.hooks().on_mark.emplace_back(
        [this, listener = std::move(listener)](std::uint32_t code, std::uint32_t value,
                                               Cycle cycle) {
            listener({code, value, cycle});
            state_->paused_by_listener = control().halted();
        });
}

void Soc::on_progress(std::function<void()> listener) {
    state_->progress_listeners.push_back(std::move(listener));
}

bool Soc::read(std::uint32_t address, std::span<std::uint8_t> bytes) {
    elaborate(control());
    return hardware().cpu.read_memory(address, bytes);
}

bool Soc::write(std::uint32_t address, ByteView bytes) {
    elaborate(control());
    return hardware().cpu.write_memory(address, bytes);
}

std::optional<std::uint32_t> Soc::read_word(std::uint32_t address) {
    std::array<std::uint8_t, 4> bytes{};
    if (!read(address, bytes)) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(load_little_endian(bytes));
}

const Board& Soc::board() const {
    return state_->board;
}

const RunOptions& Soc::options() const {
    return state_->options;
}

Hardware& Soc::hardware() {
    return state_->hardware;
}

}  // namespace pqvp::platform
