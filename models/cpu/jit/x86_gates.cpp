#include <bit>
#include <cstddef>

#include "models/cpu/jit/x86_backend.h"
#include "models/cpu/jit/x86_registers.h"

namespace pqvp::models::jit {
namespace {

namespace x86 = asmjit::x86;

x86::Mem field(const x86::Gpq& visit, std::size_t offset) {
    return x86::ptr(visit, static_cast<int>(offset));
}

/// A guest register in the hart, to which rcx points.
x86::Mem in_hart(unsigned guest) {
    return x86::dword_ptr(x86::rcx, static_cast<int>(4 * guest));
}

void copy_cursors(x86::Assembler& a, const x86::Mem& to, const x86::Mem& from) {
    for (unsigned offset = 0; offset < sizeof(LogCursors); offset += 8) {
        a.mov(x86::rax, from.cloneAdjusted(offset));
        a.mov(to.cloneAdjusted(offset), x86::rax);
    }
}

void emit_enter(x86::Assembler& a) {
    for (const x86::Gpq& saved : host::callee_saved) {
        a.push(saved);
    }
    a.sub(x86::rsp, host::frame_size);
    a.mov(x86::ptr(x86::rsp, host::visit_offset), x86::rdi);
    a.mov(x86::ptr(x86::rsp, host::spill_offset), x86::rsi);
    copy_cursors(a, x86::ptr(x86::rsp, host::logs_offset), field(x86::rdi, offsetof(Visit, logs)));
    a.mov(host::granule_flags, field(x86::rdi, offsetof(Visit, granule_flags)));
    a.mov(host::memory, field(x86::rdi, offsetof(Visit, host_offset)));
    a.mov(host::budget, field(x86::rdi, offsetof(Visit, budget)));
    a.mov(x86::rcx, field(x86::rdi, offsetof(Visit, registers)));
    for (unsigned guest = 0; guest < 32; ++guest) {
        const auto pinned = host::register_of(guest);
        a.mov(pinned.value_or(x86::eax), in_hart(guest));
        if (!pinned) {
            a.mov(host::slot_of(guest), x86::eax);
        }
    }
    a.jmp(x86::qword_ptr(x86::rsp, host::spill_offset));
}

/// Takes the next Origin in rax, and the address of a failed check in ecx.
void emit_exit(x86::Assembler& a, Exit reason) {
    const x86::Gpq visit = host::memory;
    a.mov(visit, x86::ptr(x86::rsp, host::visit_offset));
    a.mov(field(visit, offsetof(Visit, next)), x86::rax);
    a.mov(field(visit, offsetof(Visit, address)), x86::ecx);
    a.mov(field(visit, offsetof(Visit, budget)), host::budget);
    copy_cursors(a, field(visit, offsetof(Visit, logs)), x86::ptr(x86::rsp, host::logs_offset));
    a.mov(x86::eax, reason);
    a.mov(field(visit, offsetof(Visit, exit)), x86::eax);
    a.mov(x86::rcx, field(visit, offsetof(Visit, registers)));
    for (unsigned guest = 1; guest < 32; ++guest) {
        const auto pinned = host::register_of(guest);
        if (!pinned) {
            a.mov(x86::eax, host::slot_of(guest));
        }
        a.mov(in_hart(guest), pinned.value_or(x86::eax));
    }
    a.add(x86::rsp, host::frame_size);
    for (std::size_t i = host::callee_saved.size(); i-- > 0;) {
        a.pop(host::callee_saved[i]);
    }
    a.ret();
}

/// Calls a Helper, and keeps all but rcx and its result in rax.
void emit_call_helper(x86::Assembler& a) {
    // With the return address, an odd number of them keeps the stack aligned.
    constexpr std::array caller_saved{x86::rdx, x86::rsi, x86::rdi, x86::r8,
                                      x86::r9,  x86::r10, x86::r11};
    constexpr int frame = 8 * (caller_saved.size() + 1);
    for (const x86::Gpq& saved : caller_saved) {
        a.push(saved);
    }
    a.mov(x86::rdi, x86::rax);
    a.mov(x86::rsi, x86::rcx);
    a.mov(x86::rdx, host::third_argument().cloneAdjusted(frame));
    a.call(x86::qword_ptr(x86::rsp, frame + host::spill_offset));
    for (std::size_t i = caller_saved.size(); i-- > 0;) {
        a.pop(caller_saved[i]);
    }
    a.ret();
}

}  // namespace

Gates emit_gates(CodeBuffer& buffer) {
    Gates gates{.enter = std::bit_cast<decltype(Gates::enter)>(buffer.append(emit_enter))};
    for (unsigned reason = 0; reason < gates.exits.size(); ++reason) {
        gates.exits[reason] =
            buffer.append([reason](x86::Assembler& a) { emit_exit(a, Exit{reason}); });
    }
    gates.call_helper = buffer.append(emit_call_helper);
    return gates;
}

}  // namespace pqvp::models::jit
