#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include <asmjit/x86.h>

namespace pqvp::models::jit {

/// Executable memory, filled from the front.
class CodeBuffer {
public:
    /// Null on a host that is not x86-64, or that refuses writable code.
    static std::unique_ptr<CodeBuffer> create();

    explicit CodeBuffer(std::uint8_t* memory) : begin_{memory}, kept_end_{memory}, next_{memory} {}
    CodeBuffer(const CodeBuffer&) = delete;
    CodeBuffer& operator=(const CodeBuffer&) = delete;
    ~CodeBuffer();

    /// Where the next code will begin.
    [[nodiscard]] std::uint8_t* next() const { return next_; }

    /// Whether two of the longest blocks would still fit.
    [[nodiscard]] bool has_room() const;

    /// Appends what `emit` assembles, and gives its address.
    std::uint8_t* append(const std::function<void(asmjit::x86::Assembler&)>& emit);

    /// What has been appended so far outlives clear().
    void keep() { kept_end_ = next_; }
    void clear() { next_ = kept_end_; }

private:
    std::uint8_t* begin_;
    std::uint8_t* kept_end_;
    std::uint8_t* next_;
    asmjit::CodeHolder holder_;
};

}  // namespace pqvp::models::jit
