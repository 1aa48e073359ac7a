#include "models/aes/aes.h"

#include <algorithm>

namespace pqvp::models {
namespace {

using regs::aes::Arguments;
using regs::aes::Error;
using regs::aes::Opcode;

void increment(Bytes& counter) {
    for (auto byte = counter.rbegin(); byte != counter.rend() && ++*byte == 0; ++byte) {
    }
}

}  // namespace

Task<ErrorCode> Aes::execute(const Command& command) {
    const auto [opcode, length] = command.as<Arguments>();
    if (opcode > Opcode::crypt) {
        co_return Error::bad_opcode;
    }
    if (opcode == Opcode::load_key) {
        if (length != 16 && length != 32) {
            co_return Error::bad_argument;
        }
        const Bytes key = co_await receive(length);
        cipher_.emplace(key);
        co_return Error::none;
    }
    if (!cipher_) {
        co_return Error::bad_state;
    }
    if (length == 0 || length > Command::max_bytes) {
        co_return Error::bad_argument;
    }
    co_await run_counter(length, opcode == Opcode::crypt);
    co_return Error::none;
}

Steps Aes::wipe() {
    cipher_.reset();
    return 1;
}

Task<> Aes::run_counter(std::size_t length, bool takes_text) {
    Bytes counter = co_await receive(AesCipher::block_size);
    for (std::size_t left = length; left > 0; increment(counter)) {
        Bytes block = cipher_->encrypt(counter);
        block.resize(std::min(left, block.size()));
        left -= block.size();

        // The text arrives during the first rounds.
        const Bytes text = co_await receive(takes_text ? block.size() : 0);
        work(cipher_->rounds() - ceil_div(text.size(), Beat::max_size));
        std::ranges::transform(text, block, block.begin(), std::bit_xor<std::uint8_t>{});
        co_await send(std::move(block), left == 0);
    }
}

}  // namespace pqvp::models
