#include "platform/studies/register_fuzz/script.h"

#include <algorithm>

#include "base/error.h"
#include "cosim/check/stimulus.h"

namespace pqvp::platform {
namespace {

using Field = RegisterMap::Field;
using Registers = std::vector<const RegisterMap::Register*>;

/// Enough for most reads, so that model and RTL begin each access in the same cycle.
constexpr Cycles cycles_for_a_read = 16;

class ScriptWriter {
public:
    ScriptWriter(const Pair& pair, Pacing pacing, std::uint64_t seed)
        : pacing_{pacing}, random_{seed} {
        for (const RegisterMap::Register& mapped : pair.map.registers) {
            if (!std::ranges::all_of(mapped.fields, &Field::tested)) {
                continue;
            }
            if (std::ranges::any_of(mapped.fields, &Field::writable)) {
                writable_.push_back(&mapped);
            }
            if (std::ranges::any_of(mapped.fields, &Field::readable) &&
                !pair.exempt.contains(mapped.offset)) {
                readable_.push_back(&mapped);
            }
        }
        if (readable_.empty()) {
            throw InputError{"{} has no register to read that is neither exempt nor `donttest`",
                             pair.name};
        }
    }

    Script write(std::uint64_t count) && {
        // What has no reset value powers up at random, and no model can know it.
        for (const RegisterMap::Register* target : writable_) {
            if (std::ranges::any_of(target->fields, [](const Field& field) {
                    return field.writable && !field.has_reset;
                })) {
                script_.push_back({target, true, 0, pacing_.settle});
            }
        }
        for (const RegisterMap::Register* target : readable_) {
            script_.push_back({target, false, 0, cycles_for_a_read});
        }
        const std::size_t length = script_.size() + count;
        while (script_.size() < length) {
            add_random_accesses();
        }
        script_.resize(length);
        return std::move(script_);
    }

private:
    /// Most of a map may be plain data, so those with several fields get a second chance.
    const RegisterMap::Register* pick(const Registers& registers) {
        const auto any = [&] { return registers[random_.word() % registers.size()]; };
        const RegisterMap::Register* first = any();
        return first->fields.size() > 1 ? first : any();
    }

    void add_random_accesses() {
        if (!writable_.empty() && !random_.one_in(3)) {
            const RegisterMap::Register* target = pick(writable_);
            const bool is_hasty = pacing_.is_cycle_exact && random_.one_in(2);
            script_.push_back({target, true, random_value(*target),
                               is_hasty ? random_.word() % pacing_.settle >> random_.between(0, 7)
                                        : pacing_.settle});
            return;
        }
        // A FIFO shows its depth only to many reads in a row.
        const ScriptStep read{pick(readable_), false, 0, cycles_for_a_read};
        script_.insert(script_.end(), random_.one_in(8) ? random_.between(2, 20) : 1, read);
    }

    std::uint32_t random_value(const RegisterMap::Register& target) {
        std::uint32_t value = 0;
        for (const Field& field : target.fields) {
            value |= field.writable ? random_value(field) << field.low : 0;
        }
        return value;
    }

    std::uint32_t random_value(const Field& field) {
        if (!field.values.empty()) {
            return field.values[random_.word() % field.values.size()];
        }
        const auto any = static_cast<std::uint32_t>(random_.word());
        const std::uint32_t one_bit = 1U << any % field.width;
        return random_.pick({0U, ~0U, one_bit, ~one_bit, ~0U >> any % 32, any % 32, any, any}) &
               field.largest();
    }

    Pacing pacing_;
    cosim::Random random_;
    Registers readable_;
    Registers writable_;
    Script script_;
};

}  // namespace

Script random_script(const Pair& pair, Pacing pacing, std::uint64_t seed, std::uint64_t count) {
    return ScriptWriter{pair, pacing, seed}.write(count);
}

}  // namespace pqvp::platform
