#include "platform/debug/htif.h"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "base/arithmetic.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

// The top 16 bits of a request or a response: the device, and then the command.
constexpr unsigned htif_payload_bits = 48;
constexpr std::uint64_t htif_system = 0x0000, htif_get_character = 0x0100,
                        htif_put_character = 0x0101;

constexpr std::uint64_t htif_call_write = 64, htif_call_exit = 93;

/// The time that the second half of a request may take, which leaves room for an interrupt.
constexpr Cycles htif_patience = 1'000;

std::uint64_t console_response(std::uint64_t command, std::uint8_t character) {
    return command << htif_payload_bits | 0x100 | character;
}

}  // namespace

Htif::Htif(Soc& soc, const ElfImage& image)
    : soc_{soc}, patience_{soc.agenda(), models::Agenda::Phase::devices, [this](Cycle) {
                               if (const auto verdict = unserved_exit()) {
                                   soc_.control().finish(*verdict);
                               }
                           }} {
    const Symbol& tohost = *image.find_symbol("tohost");
    tohost_ = {tohost.address, tohost.size == 4 ? 4U : 8U};

    const auto notify = [this](const models::MemoryAccess& access) {
        access.writes ? on_store(access) : on_poll();
        return models::Watch::Action::proceed;
    };
    models::Cpu& cpu = soc.cpu();
    cpu.add_watch({.range = tohost_, .on_read = true, .on_write = true, .notify = notify});
    if (const Symbol* fromhost = image.find_symbol("fromhost")) {
        fromhost_ = fromhost->address;
        cpu.add_watch({.range = {fromhost->address, 8}, .on_read = true, .notify = notify});
    }
}

std::optional<Verdict> Htif::unserved_exit() const {
    if (request_ >> htif_payload_bits != htif_system || request_ % 2 == 0) {
        return std::nullopt;
    }
    return Verdict::firmware_exit(static_cast<int>(request_ >> 1));
}

void Htif::on_store(const models::MemoryAccess& access) {
    if (!tohost_.contains(access.address, access.size)) {
        return;
    }
    const unsigned shift = 8 * (access.address - tohost_.base);
    const std::uint64_t bits = low_bits(8 * access.size) << shift;
    if ((stored_bits_ & bits) != 0) {
        serve();
    }
    must_clear_ = false;
    request_ |= std::uint64_t{access.stored} << shift;
    stored_bits_ |= bits;
    if (std::cmp_equal(std::popcount(stored_bits_), 8 * tohost_.size)) {
        serve();
    } else if (unserved_exit()) {
        patience_.set(soc_.now() + htif_patience);
    }
}

void Htif::on_poll() {
    serve();
    if (std::exchange(must_clear_, false)) {
        static_cast<void>(soc_.write(tohost_.base, Bytes(tohost_.size)));
    }
    if (!fromhost_) {
        return;
    }
    HostConsole& console = soc_.console();
    if (response_) {
        store(*fromhost_, *std::exchange(response_, std::nullopt));
    } else if (wants_input_ && load(*fromhost_) == 0 &&
               console.input(soc_.now()) == HostConsole::Input::ready) {
        wants_input_ = false;
        store(*fromhost_, console_response(htif_get_character, console.front()));
        console.pop();
    }
}

void Htif::serve() {
    const std::optional<Verdict> exit = unserved_exit();
    const std::uint64_t request = std::exchange(request_, 0);
    const std::uint64_t command = request >> htif_payload_bits;
    stored_bits_ = 0;
    patience_.set(never);
    if (request == 0) {
        return;
    }
    must_clear_ = true;
    if (exit) {
        soc_.control().finish(*exit);
    } else if (command == htif_system) {
        call_system(static_cast<std::uint32_t>(request));
    } else if (command == htif_put_character) {
        soc_.console().put(static_cast<std::uint8_t>(request));
        response_ = console_response(command, static_cast<std::uint8_t>(request));
    } else if (command == htif_get_character) {
        wants_input_ = true;
    } else {
        refuse(fmt::format("the request {:#018x}", request));
    }
}

/// At `address` are the call's number and its arguments, 64 bits each. The result replaces the
/// number.
void Htif::call_system(std::uint32_t address) {
    const std::optional<std::uint64_t> number = load(address);
    const auto argument = [&](unsigned index) {
        return static_cast<std::uint32_t>(load(address + 8 * index).value_or(0));
    };
    if (number == htif_call_exit) {
        return soc_.control().finish(Verdict::firmware_exit(static_cast<int>(argument(1))));
    }
    if (number != htif_call_write || (argument(1) != 1 && argument(1) != 2)) {
        return refuse(number ? fmt::format("system call {}", *number)
                             : fmt::format("the request {:#018x}", address));
    }
    const std::uint32_t text = argument(2);
    const std::uint32_t size = argument(3);
    for (std::uint32_t i = 0; i < size; ++i) {
        std::uint8_t character = 0;
        if (!soc_.read(text + i, {&character, 1})) {
            return refuse(fmt::format("a write from {:#010x}, outside memory", text + i));
        }
        soc_.console().put(character);
    }
    store(address, size);
    response_ = 1;
}

void Htif::refuse(const std::string& what) {
    soc_.control().finish(
        {Status::crash, fmt::format("tohost got {}, but serves only exit and the console", what)});
}

std::optional<std::uint64_t> Htif::load(std::uint32_t address) {
    Bytes bytes(8);
    return soc_.read(address, bytes) ? std::optional{load_little_endian(bytes)} : std::nullopt;
}

void Htif::store(std::uint32_t address, std::uint64_t value) {
    Bytes bytes(8);
    store_little_endian(bytes, value);
    static_cast<void>(soc_.write(address, bytes));
}

}  // namespace pqvp::platform
