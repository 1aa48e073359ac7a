#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <vector>

#include "cosim/blocks/system/fuzz_run.h"
#include "cosim/blocks/system/rtl_dma.h"
#include "cosim/rtl/run/twins.h"

namespace pqvp::cosim {
namespace {

namespace offset = regs::dma::offset;
namespace field = regs::dma::field;
using models::Beat;
using models::DmaSlots;
using models::RegisterAccess;

constexpr unsigned max_channels = regs::dma::channel_count;
constexpr unsigned max_descriptors = 4;
constexpr unsigned descriptor_size = 16;
constexpr std::uint32_t max_length = 300;
constexpr std::uint32_t join = field::channel_length_join.mask();
constexpr std::uint32_t interrupt = field::channel_length_interrupt.mask();

/// Each channel has three areas of RAM to itself: descriptors, sources and destinations.
constexpr std::uint32_t area_size = 0x200;
constexpr std::uint32_t rom_base = 0x8000'0000;
constexpr std::uint32_t ram_base = rom_base + area_size;
constexpr std::uint32_t ram_size = 3 * area_size * max_channels;

/// Blocks sit in the odd slots.
constexpr std::uint32_t block_address(unsigned block) {
    return DmaSlots::window(2 * block + 1).base;
}

std::span<std::uint8_t> at(Bytes& memory, std::uint32_t address, std::size_t size) {
    return std::span{memory}.subspan(address - rom_base, size);
}

struct Memory final : models::DmaMemory {
    Memory() { ranges = {{{ram_base, ram_size}}, {{rom_base, area_size}, false}}; }
    std::uint64_t load(std::uint32_t address, unsigned size, Cycle /*now*/) override {
        return load_little_endian(at(cells, address, size));
    }
    void store(std::uint32_t address, std::uint64_t data, unsigned size, Cycle /*now*/) override {
        store_little_endian(at(cells, address, size), data);
    }

    Bytes cells;
};

/// Stands in for an accelerator.
struct Block {
    models::StreamLink link;
    std::deque<Beat> to_give;
    std::vector<Beat> received;
    std::vector<Beat> expected;
};

struct Descriptor {
    std::uint32_t source;
    std::uint32_t destination;
    std::uint32_t length;  ///< With its flags.
};

enum class Ending { completion, cancel, reset };

class DmaFuzzer {
public:
    /// All data that the engine moves is XORed with `data_mask`.
    DmaFuzzer(FuzzRun& run, const Parameters& parameters, std::uint8_t data_mask = 0)
        : run_{run},
          data_mask_{data_mask},
          channels_{parameters.get("channels")},
          dma_{run.context, parameters, memory_, data_port_},
          alarm_{run.agenda, models::Agenda::Phase::accelerators,
                 [this](Cycle now) { stir(now); }} {
        memory_.cells = random().bytes(area_size + ram_size);
        for (std::uint8_t& cell : memory_.cells) {
            cell ^= data_mask_;
        }
        for (unsigned block = 0; block < blocks_.size(); ++block) {
            dma_.attach({block_address(block), DmaSlots::size}, blocks_[block].link);
        }
        alarm_.set(0);
    }

    void operation() {
        stall_rarity_ = random().pick({2U, 5U, 1U << 30});
        if (random().one_in(3)) {
            careless_accesses();
        } else {
            chains();
        }
        for (Block& block : blocks_) {
            block.to_give.clear();
            block.received.clear();
            block.expected.clear();
        }
    }

    /// Runs chains, ends them in this way, and gives the engine's registers.
    RegisterValues registers_after(Ending ending) {
        stall_rarity_ = 2;
        if (ending == Ending::completion) {
            chains();
            return dma_.registers();
        }
        start_chains();
        run_.now += random().between(0, 30);
        dma_.transfer(RegisterAccess::read(offset::status), run_.now);
        if (ending == Ending::reset) {
            dma_.reset(run_.now - 1);
        } else {
            write(offset::cancel, ~0U);
        }
        return dma_.registers();
    }

private:
    [[nodiscard]] Random& random() const { return run_.random; }

    /// The blocks move beats, and the CPU takes the port, when they feel like it.
    void stir(Cycle now) {
        for (Block& block : blocks_) {
            if (block.link.offered && !random().one_in(stall_rarity_)) {
                block.received.push_back(*block.link.offered);
                block.link.taken = true;
            }
            if (block.link.accepting && !random().one_in(stall_rarity_)) {
                block.link.given = block.to_give.empty() ? random_beat() : block.to_give.front();
                if (!block.to_give.empty()) {
                    block.to_give.pop_front();
                }
            }
            if (block.link.taken || block.link.given) {
                block.link.engine_alarm->set(now);
            }
        }
        data_port_.claim_for_cpu(now, random().one_in(stall_rarity_) ? 1 : 0);
        alarm_.set(now + 1);
    }

    Beat random_beat() {
        const unsigned size = random().one_in(6) ? random().between(1, 8) : 8;
        const bool last = random().one_in(6);
        return Beat::of(random().word() ^ data_mask_ * 0x0101'0101'0101'0101U, size, last);
    }

    std::uint32_t random_length() {
        return random().between(0, random().one_in(2) ? 20 : max_length);
    }

    void write(std::uint32_t target, std::uint32_t value) {
        dma_.transfer(RegisterAccess::write(target, value), run_.now);
    }

    /// Returns the memory as it must be once they have ended.
    Bytes start_chains() {
        Bytes expected_memory = memory_.cells;
        std::vector<std::vector<Descriptor>> plans;
        for (unsigned channel = 0; channel < channels_; ++channel) {
            plans.push_back(plan_chain(channel));
            copy_plainly(plans.back(), expected_memory);
        }
        for (unsigned channel = 0; channel < channels_; ++channel) {
            start(channel, plans[channel], expected_memory);
        }
        return expected_memory;
    }

    void chains() {
        const Bytes expected_memory = start_chains();

        // Lockstep has compared every cycle, so the RTL ends when the model does.
        std::uint32_t status = 0;
        do {
            status = dma_.transfer(RegisterAccess::read(offset::status), run_.now).data;
        } while (field::status_busy.get(status) != 0);
        write(offset::acknowledge, ~0U);

        const auto block_is_right = [](const Block& block) {
            return block.received == block.expected;
        };
        if (status != 0 || memory_.cells != expected_memory ||
            !std::ranges::all_of(blocks_, block_is_right)) {
            run_.context.fail(
                "dma", run_.now,
                fmt::format("model and RTL agree, with status {:#x}, but differ from a plain copy",
                            status));
        }
    }

    std::vector<Descriptor> plan_chain(unsigned channel) {
        const std::uint32_t sources = ram_base + (3 * channel + 1) * area_size;
        const auto within = [this](std::uint32_t area) {
            return area + random().between(0, area_size - max_length);
        };
        std::vector<Descriptor> chain(random().between(1, max_descriptors));
        bool joined = false;
        for (Descriptor& descriptor : chain) {
            const bool to_block = joined || random().one_in(2);
            joined = to_block && &descriptor != &chain.back() && random().one_in(2);
            descriptor = {
                random().pick({within(sources), within(rom_base), block_address(channel)}),
                to_block ? block_address((channel + 1) % max_channels)
                         : within(sources + area_size),
                random_length()};
            descriptor.length |= (joined ? join : 0) | (random().one_in(4) ? interrupt : 0);
        }
        return chain;
    }

    /// The golden reference: what a chain means, with no thought of words or cycles.
    void copy_plainly(const std::vector<Descriptor>& chain, Bytes& memory) {
        Bytes packet;
        for (const auto& [source, destination, flags] : chain) {
            const std::uint32_t length = field::channel_length_bytes.get(flags);
            const Bytes bytes = DmaSlots::all.contains(source, 1)
                                    ? supply(block_at(source), length)
                                    : concat(at(memory, source, length));
            if (DmaSlots::all.contains(destination, 1)) {
                packet = concat(packet, bytes);
                expect_beats(block_at(destination), packet, (flags & join) != 0);
            } else {
                std::ranges::copy(bytes, at(memory, destination, length).begin());
            }
        }
    }

    Block& block_at(std::uint32_t address) { return blocks_.at(DmaSlots::at(address) / 2); }

    /// Gives a block enough random beats for `length` bytes, and says what those are.
    Bytes supply(Block& block, std::uint32_t length) {
        Bytes bytes;
        while (bytes.size() < length) {
            const Beat beat = block.to_give.emplace_back(random_beat());
            bytes.resize(bytes.size() + beat.size());
            store_little_endian(std::span{bytes}.last(beat.size()), beat.data);
        }
        bytes.resize(length);
        return bytes;
    }

    /// Leaves in `packet` what waits for the next transfer.
    static void expect_beats(Block& block, Bytes& packet, bool joins) {
        while (packet.size() >= (joins ? Beat::max_size : 1)) {
            const auto size = std::min(static_cast<unsigned>(packet.size()), Beat::max_size);
            block.expected.push_back(Beat::of(load_little_endian(std::span{packet}.first(size)),
                                              size, !joins && size == packet.size()));
            packet.erase(packet.begin(), packet.begin() + size);
        }
    }

    void start(unsigned channel, const std::vector<Descriptor>& chain, Bytes& expected_memory) {
        const std::uint32_t registers = channel * regs::dma::channel_stride;
        if (chain.size() == 1) {
            write(registers + offset::channel_source, chain[0].source);
            write(registers + offset::channel_destination, chain[0].destination);
            return write(registers + offset::channel_length, chain[0].length);
        }
        const std::uint32_t first = ram_base + 3 * channel * area_size;
        std::uint32_t address = first;
        for (const Descriptor& descriptor : chain) {
            const std::uint32_t next = &descriptor == &chain.back() ? 0 : address + descriptor_size;
            for (const std::uint32_t word :
                 {descriptor.source, descriptor.destination, descriptor.length, next}) {
                store_little_endian(at(memory_.cells, address, sizeof word), word);
                store_little_endian(at(expected_memory, address, sizeof word), word);
                address += sizeof word;
            }
        }
        write(registers + offset::channel_chain, first);
    }

    void careless_accesses() {
        for (unsigned left = random().between(1, 60); left > 0; --left) {
            run_.now += random().between(0, random().one_in(4) ? 30 : 2);
            dma_.transfer(careless_access(), run_.now);
        }
        if (random().one_in(4)) {
            dma_.reset(run_.now - 1);
        } else {
            write(offset::cancel, ~0U);
        }
    }

    RegisterAccess careless_access() {
        const std::uint32_t registers =
            random().between(0, random().one_in(4) ? channels_ : 1) * regs::dma::channel_stride;
        const auto any_word = static_cast<std::uint32_t>(random().word());
        switch (random().between(0, 9)) {
            case 0:
            case 1:
                return RegisterAccess::write(registers + offset::channel_source,
                                             careless_address());
            case 2:
            case 3:
                return RegisterAccess::write(registers + offset::channel_destination,
                                             careless_address());
            case 4:
            case 5:
                return RegisterAccess::write(
                    registers + offset::channel_length,
                    random_length() | (any_word & ~field::channel_length_bytes.mask()));
            case 6:
                return RegisterAccess::write(
                    registers + offset::channel_chain,
                    random().pick(
                        {careless_address(), ram_base + 3 * area_size * (any_word % channels_)}));
            case 7:
                return RegisterAccess::write(random().pick({offset::cancel, offset::acknowledge}),
                                             any_word);
            default: return stray_access(registers, any_word);
        }
    }

    /// To any byte near a register, or far from all.
    RegisterAccess stray_access(std::uint32_t registers, std::uint32_t word) {
        const std::uint32_t near =
            random().pick({0U, registers + offset::channel_source, word & 0xfe00});
        return {.is_write = random().one_in(8),
                .offset = near + random().between(0, regs::dma::channel_stride - 1),
                .data = word,
                .strobe = static_cast<std::uint8_t>(random().between(0, 0xf))};
    }

    std::uint32_t careless_address() {
        const std::uint32_t in_memory = rom_base + random().between(0, area_size + ram_size);
        const std::uint32_t in_block = block_address(random().between(0, 1)) + in_memory % 10;
        return random().pick({in_memory, in_memory, in_memory, in_block, in_block, in_block,
                              in_block + DmaSlots::size,
                              ram_base + ram_size - random().between(0, 24),
                              0U - random().between(0, 24)});
    }

    FuzzRun& run_;
    std::uint8_t data_mask_;
    unsigned channels_;
    Memory memory_;
    models::DataPort data_port_;
    std::array<Block, max_channels> blocks_;
    RtlDma dma_;
    models::Alarm alarm_;
    std::uint32_t stall_rarity_ = 1;
};

RegisterValues registers_of_twin(const SystemFuzzJob& job, Ending ending, std::uint8_t data_mask) {
    RtlRun unrecorded{job.run.seed()};
    FuzzRun run{{job.parameters, job.sources, unrecorded}};
    return DmaFuzzer{run, job.parameters, data_mask}.registers_after(ending);
}

}  // namespace

SystemFuzzOutcome fuzz_dma(const SystemFuzzJob& job) {
    FuzzRun run{job};
    DmaFuzzer fuzzer{run, job.parameters};
    SystemFuzzOutcome outcome = run.repeat(job, [&] { fuzzer.operation(); });
    for (const auto& [ending, name] : {std::pair{Ending::completion, "a finished transfer"},
                                       {Ending::cancel, "a cancel"},
                                       {Ending::reset, "a reset"}}) {
        if (!outcome.verdict.passed()) {
            break;
        }
        ++outcome.twins;
        if (const auto names =
                residue(registers_of_twin(job, ending, 0), registers_of_twin(job, ending, 0xff))) {
            outcome.verdict = {Status::fail,
                               fmt::format("dma (RTL): {} leaves data in {}", name, *names)};
        }
    }
    return outcome;
}

}  // namespace pqvp::cosim
