#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>

#include "cosim/blocks/cpu/replay.h"

namespace pqvp::cosim {

/// What went to or came from some bytes of one aligned word.
struct WordAccess {
    /// A port with no signal for an error is told that all went well.
    enum class Answer : std::uint8_t { ok, error, unheard_error };

    std::uint32_t address = 0;
    std::uint32_t mask = 0;  ///< Eight ones for each byte.
    std::uint32_t data = 0;  ///< Zero outside the mask.
    Answer answer = Answer::ok;
};

/// What a core has done on its bus ports, set against what its instructions do. A pipeline accesses
/// the bus before it retires an instruction, and a store buffer after, but writes keep their order.
class BusLog {
public:
    using Word = std::uint32_t;

    BusLog(models::AddressSpace& memory, Differences& differences)
        : memory_{memory}, differences_{differences} {}

    void note_memory_read(const WordAccess& read) {
        memory_reads_[reads_noted_++ % memory_reads_.size()] = {read, writes_noted_};
    }
    void note_device_read(const WordAccess& read);

    /// `old` is what memory held there.
    void note_write(const WordAccess& write, Word old);

    /// A word of memory, after the stores that have retired and no others.
    [[nodiscard]] Word word_at(Word address) const;

    /// Whether the bus gave these bytes since the last store that has retired. Another manager may
    /// have changed them since.
    [[nodiscard]] bool was_read(const WordAccess& read) const;

    /// The oldest read of these bytes of a device, if there was one.
    std::optional<WordAccess> take_device_read(const WordAccess& wanted);

    /// How the bus has answered this part of the oldest store that has not retired, if it has.
    [[nodiscard]] WordAccess::Answer answer_to(const WordAccess& store) const;

    /// A part of a store has retired, or else has trapped and may have been written all the same.
    void retire(const WordAccess& store, const Retired& instruction);
    void forgive(const WordAccess& store);

    /// To be called for each instruction. A store and its write may be only so many apart.
    void count_instruction() {
        if ((!stores_.empty() || !writes_.empty()) && ++unmatched_for_ > longest_delay) {
            report_unmatched();
        }
    }

    /// Names a store to this word that has retired and is not on the bus yet, if there is one.
    void blame_missing_write(Word address);

    [[nodiscard]] bool has_unretired_writes() const { return !writes_.empty(); }

private:
    static constexpr unsigned longest_delay = 256;

    struct Read {
        WordAccess access;
        std::uint64_t writes_before = 0;
    };
    struct Write {
        WordAccess access;
        Word old;
    };
    struct Store {
        WordAccess access;
        Retired instruction;
    };

    void compare(const Store& store, const WordAccess& write);
    void report_missing(const Store& store);
    void report_unmatched();

    models::AddressSpace& memory_;
    Differences& differences_;
    std::array<Read, 32> memory_reads_{};  ///< The latest.
    std::uint64_t reads_noted_ = 0;
    std::uint64_t writes_noted_ = 0;
    std::deque<WordAccess> device_reads_;
    std::deque<Write> writes_;  ///< On the bus, and not retired. One of these two is empty.
    std::deque<Store> stores_;  ///< Retired, and not on the bus.
    unsigned unmatched_for_ = 0;
};

}  // namespace pqvp::cosim
