#include "cosim/blocks/user_core/boot_code.h"

#include "cosim/blocks/cpu/assembler.h"
#include "models/cpu/instruction.h"

namespace pqvp::cosim {

void BootCode::begin(Word reset_address, const models::Hart& hart) {
    namespace reg = models::reg;
    has_begun_ = true;
    start_ = reset_address;
    entry_ = hart.pc;
    answers_ = start_ != (entry_ & ~3U);
    if (answers_) {
        Assembler a{start_};
        a.addi(reg::a0, reg::zero, hart.x[reg::a0]);
        a.li(reg::a1, hart.x[reg::a1]);
        a.u_type(Assembler::op_lui, reg::t0, entry_ + 0x800);
        a.jalr(reg::zero, reg::t0, entry_);
        code_ = a.code();
    }
}

std::optional<BootCode::Word> BootCode::at(Word address) const {
    const Word offset = address - start_;
    if (offset % 4 != 0 || offset >= code_.size()) {
        return std::nullopt;
    }
    return static_cast<Word>(load_little_endian(ByteView{code_}.subspan(offset, 4)));
}

std::optional<BootCode::Word> BootCode::serve(Word address) {
    if (gave_its_jump_ && address == (entry_ & ~3U)) {
        answers_ = false;
        return std::nullopt;
    }
    gave_its_jump_ = gave_its_jump_ || address - start_ == code_.size() - 4;
    return at(address);
}

}  // namespace pqvp::cosim
