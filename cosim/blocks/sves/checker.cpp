#include "cosim/blocks/sves/checker.h"

#include "models/regs/sves_regs.h"

namespace pqvp::cosim {

namespace sves = golden::sves;
using regs::sves::Arguments;
using regs::sves::Error;
using regs::sves::Opcode;

Expected SvesChecker::expect(const Command& command, InputStream& input) {
    const auto [opcode, set, length] = command.as<Arguments>();
    const Expected no_key{Error::bad_state};
    switch (opcode) {
        case Opcode::load_public_key:
            return load_public_key(static_cast<std::size_t>(set), length, input);
        case Opcode::load_private_key:
            return keys_.pk.empty() ? no_key : load_private_key(length, input);
        case Opcode::encrypt: return keys_.pk.empty() ? no_key : encrypt(length, input);
        case Opcode::decrypt: return keys_.sk.empty() ? no_key : decrypt(length, input);
        default: return {Error::bad_opcode};
    }
}

Expected SvesChecker::load_public_key(std::size_t set_index, std::size_t length,
                                      InputStream& input) {
    if (set_index >= sves::sets.size() || length != sves::sets[set_index].packed_size()) {
        return {Error::bad_argument};
    }
    keys_ = {.pk = concat(input.read(length))};
    set_ = sves::sets[set_index];
    return {};
}

Expected SvesChecker::load_private_key(std::size_t length, InputStream& input) {
    if (length != set_.private_size()) {
        return {Error::bad_argument};
    }
    keys_.sk = concat(input.read(length));
    return {};
}

Expected SvesChecker::encrypt(std::size_t length, InputStream& input) const {
    if (length > set_.max_message) {
        return {Error::bad_argument};
    }
    const ByteView b = input.read(set_.l);
    const auto [outcome, ct] = sves::encrypt(set_, keys_.pk, input.read(length), b, budget_);
    switch (outcome) {
        case sves::Attempt::Outcome::low_weight: return {Error::low_weight};
        case sves::Attempt::Outcome::too_few_hashes: return {Error::too_few_hashes};
        default: return {.output = ct};
    }
}

Expected SvesChecker::decrypt(std::size_t length, InputStream& input) const {
    if (length != set_.packed_size()) {
        return {Error::bad_argument};
    }
    const std::optional<Bytes> message = sves::decrypt(set_, keys_, input.read(length), budget_);
    if (!message) {
        return {Error::rejected};
    }
    Bytes output = concat(Bytes{static_cast<std::uint8_t>(message->size())}, *message);
    output.resize(1 + set_.max_message);
    return {.output = output};
}

}  // namespace pqvp::cosim
