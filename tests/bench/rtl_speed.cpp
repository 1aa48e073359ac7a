// rtl_speed BLOCK SCHEME ELF: takes the commands that the scheme's firmware gives the block, and
// prints the CPU seconds that its RTL takes for one pass, in the platform and in a bare loop.
#include <fmt/core.h>

#include <ctime>

#include "cosim/blocks/registry.h"
#include "cosim/rtl/run/clocked_design.h"
#include "models/regs/accelerator_regs.h"
#include "platform/debug/session.h"
#include "platform/formats/vectors/registry.h"
#include "platform/soc/soc.h"
#include "platform/studies/process/child.h"
#include "platform/studies/schemes/run.h"

namespace pqvp::platform {
namespace {

using Script = std::vector<std::uint32_t>;  // As commands.c describes it.

constexpr std::uint32_t zeroize = ~0U;
constexpr std::uint32_t end_of_script = ~1U;
constexpr std::size_t longest_script = 1 << 19;

double seconds_of(const auto& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void append(Script& script, const cosim::Operation& operation) {
    const cosim::Request& request = operation.request;
    if (request.clears_state()) {
        return script.push_back(zeroize);
    }
    script.push_back(static_cast<std::uint32_t>(request.input.size()));
    script.push_back(static_cast<std::uint32_t>(operation.output.size()));
    script.insert(script.end(), request.command.words.begin(), request.command.words.end());
    for (std::size_t at = 0; at < request.input.size(); at += 4) {
        const ByteView word = ByteView{request.input}.subspan(at, 4);
        script.push_back(static_cast<std::uint32_t>(load_little_endian(word)));
    }
}

Script record(const cosim::BlockType& type, const golden::Scheme& scheme) {
    Spool spool = Spool::shared();
    Child{[&] {
        Script script{type.layout->base_address,
                      static_cast<std::uint32_t>(type.layout->argument_count), 1};
        const auto listen = [&](Session& session) {
            session.soc().accelerators().at(type.name).on_end.emplace_back(
                [&](const cosim::Operation& operation) {
                    if (script.size() < longest_script) {
                        append(script, operation);
                    }
                });
        };
        RunResult result =
            run_scheme({.scheme = scheme, .board = load_board("virt"), .before = listen});
        script.push_back(end_of_script);
        spool.put_vector(script);
        spool.publish();
        return result;
    }}.wait();
    spool.receive();
    return spool.get_vector<std::uint32_t>();
}

/// The least that runs the commands: Verilator's eval() at both edges, no check, no monitor, and
/// streams that never wait.
class BareLoop {
public:
    explicit BareLoop(const cosim::BlockType& type)
        : rtl_{cosim::Design::of(type.defaults()), run_} {
        rtl_.pin<std::uint8_t>("s_axi_wstrb_i", 4) = 0xf;
        rtl_.pin<std::uint8_t>("s_axis_tkeep_i", 8) = 0xff;
        bit("s_axi_bready_i") = bit("s_axis_tvalid_i") = bit("m_axis_tready_i") = 1;
        rtl_.reset();
        finish();
    }

    void run(const Script& script) {
        namespace header = regs::accelerator;
        for (const std::uint32_t* next = &script[3]; *next != end_of_script; finish()) {
            const std::uint32_t input_size = *next++;
            if (input_size == zeroize) {
                write(header::offset::control, header::field::control_zeroize.mask());
                continue;
            }
            ++next;
            for (std::uint32_t i = 0; i < script[1]; ++i) {
                write(regs::first_argument + 4 * i, *next++);
            }
            input_ = std::exchange(next, next + input_size / 4);
            write(header::offset::control, header::field::control_start.mask());
        }
    }

private:
    std::uint8_t& bit(std::string_view name) { return rtl_.pin<std::uint8_t>(name, 1); }

    void cycle() {
        std::memcpy(&in_data_, input_, sizeof in_data_);
        clock_ = 0;
        rtl_.eval();
        input_ += in_ready_ != 0 ? 2 : 0;
        clock_ = 1;
        rtl_.eval();
    }

    void write(std::uint32_t offset, std::uint32_t value) {
        address_ = static_cast<std::uint16_t>(offset);
        data_ = value;
        address_valid_ = data_valid_ = 1;
        cycle();
        address_valid_ = data_valid_ = 0;
        cycle();
    }

    void finish() {
        while (idle_ == 0) {
            cycle();
        }
    }

    cosim::RtlRun run_;
    cosim::ClockedDesign rtl_;
    std::array<std::uint32_t, 2> no_input_{};
    const std::uint32_t* input_ = no_input_.data();
    std::uint8_t& clock_ = bit("clk_i");
    std::uint16_t& address_ = rtl_.pin<std::uint16_t>("s_axi_awaddr_i", 16);
    std::uint32_t& data_ = rtl_.pin<std::uint32_t>("s_axi_wdata_i", 32);
    std::uint8_t& address_valid_ = bit("s_axi_awvalid_i");
    std::uint8_t& data_valid_ = bit("s_axi_wvalid_i");
    std::uint64_t& in_data_ = rtl_.pin<std::uint64_t>("s_axis_tdata_i", 64);
    const std::uint8_t& in_ready_ = bit("s_axis_tready_o");
    const std::uint8_t& idle_ = bit("idle_o");
};

int compare(const std::string& block, const std::string& scheme, const std::string& elf) {
    constexpr double least_seconds = 0.3;
    const cosim::BlockType& type = cosim::find_accelerator(block);
    Script script = record(type, cosim::find_scheme(scheme));
    script.push_back(0);  // The bare loop looks one beat ahead.

    BareLoop bare{type};
    double bare_seconds = 0;
    for (script[2] = 0; bare_seconds < least_seconds; ++script[2]) {
        bare_seconds += seconds_of([&] { bare.run(script); });
    }

    Session session{load_board("virt"), {.rtl = {block}, .console_input = -1}, ElfImage{elf}};
    const ByteView bytes{reinterpret_cast<const std::uint8_t*>(script.data()), 4 * script.size()};
    RunResult result{.verdict = {Status::error}};
    if (session.soc().write(session.image().find_symbol("script")->address, bytes)) {
        const double seconds = seconds_of([&] { result = session.run(); });
        fmt::print("{} {}\n", seconds / script[2], bare_seconds / script[2]);
    }
    return result.verdict.exit_status();
}

}  // namespace
}  // namespace pqvp::platform

int sc_main(int argc, char** argv) {
    return argc == 4 ? pqvp::platform::compare(argv[1], argv[2], argv[3]) : 2;
}
