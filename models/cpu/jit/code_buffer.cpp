#include "models/cpu/jit/code_buffer.h"

#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/arithmetic.h"

namespace pqvp::models::jit {
namespace {

constexpr std::size_t capacity = std::size_t{32} << 20;
constexpr std::size_t longest_block = std::size_t{256} << 10;
constexpr std::size_t alignment = 32;

class Thrower final : public asmjit::ErrorHandler {
    void handleError(asmjit::Error /*error*/, const char* message,
                     asmjit::BaseEmitter* /*origin*/) override {
        throw std::logic_error{std::string{"cannot assemble a block: "} + message};
    }
};

}  // namespace

std::unique_ptr<CodeBuffer> CodeBuffer::create() {
    void* memory = nullptr;
    if (asmjit::Environment::host().arch() != asmjit::Arch::kX64 ||
        asmjit::VirtMem::alloc(&memory, capacity, asmjit::VirtMem::MemoryFlags::kAccessRWX) !=
            asmjit::kErrorOk) {
        return nullptr;
    }
    return std::make_unique<CodeBuffer>(static_cast<std::uint8_t*>(memory));
}

CodeBuffer::~CodeBuffer() {
    asmjit::VirtMem::release(begin_, capacity);
}

bool CodeBuffer::has_room() const {
    return next_ + 2 * longest_block <= begin_ + capacity;
}

std::uint8_t* CodeBuffer::append(const std::function<void(asmjit::x86::Assembler&)>& emit) {
    const auto base = std::bit_cast<std::uintptr_t>(next_);
    holder_.reset();
    holder_.init(asmjit::Environment::host(), base);
    Thrower thrower;
    asmjit::x86::Assembler assembler{&holder_};
    assembler.setErrorHandler(&thrower);
    emit(assembler);

    if (holder_.relocateToBase(base) != asmjit::kErrorOk ||
        holder_.copyFlattenedData(next_, longest_block) != asmjit::kErrorOk) {
        throw std::logic_error{"cannot place a translated block"};
    }
    return std::exchange(next_, next_ + ceil_div(holder_.codeSize(), alignment) * alignment);
}

}  // namespace pqvp::models::jit
