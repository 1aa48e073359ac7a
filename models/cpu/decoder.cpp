#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "models/cpu/hart.h"
#include "models/cpu/instruction.h"

namespace pqvp::models {
namespace {

using enum Op;
using Word = std::uint32_t;
using ByFunct3 = std::array<Op, 8>;

/// Bits `high` to `low` of `word`, moved to start at bit `to`.
constexpr Word bits(Word word, unsigned high, unsigned low, unsigned to = 0) {
    return ((word >> low) & ((2U << (high - low)) - 1)) << to;
}

constexpr Word sign_extend(Word value, unsigned width) {
    const Word sign = 1U << (width - 1);
    return (value ^ sign) - sign;
}

Instruction make(Op op, Word rd, Word rs1, Word rs2, Word imm) {
    if (op == illegal) {
        return {};
    }
    return {.imm = imm,
            .op = op,
            .rd = static_cast<std::uint8_t>(rd),
            .rs1 = static_cast<std::uint8_t>(rs1),
            .rs2 = static_cast<std::uint8_t>(rs2)};
}

constexpr Op legal_if(bool condition, Op op) {
    return condition ? op : illegal;
}

Op register_op(Word funct7, Word funct3) {
    switch (funct7) {
        case 0x00: return ByFunct3{add, sll, slt, sltu, xor_, srl, or_, and_}[funct3];
        case 0x01: return ByFunct3{mul, mulh, mulhsu, mulhu, div, divu, rem, remu}[funct3];
        case 0x20: return funct3 == 0 ? sub : legal_if(funct3 == 5, sra);
        default: return illegal;
    }
}

Op atomic_op(Word funct5, Word rs2) {
    if (funct5 % 4 == 0) {
        return ByFunct3{
            amoadd, amoxor, amoor, amoand, amomin, amomax, amominu, amomaxu}[funct5 / 4];
    }
    switch (funct5) {
        case 1: return amoswap;
        case 2: return legal_if(rs2 == 0, lr);
        case 3: return sc;
        default: return illegal;
    }
}

Op privileged_op(Word word) {
    switch (word) {
        case 0x0000'0073: return ecall;
        case 0x0010'0073: return ebreak;
        case 0x1050'0073: return wfi;
        case 0x3020'0073: return mret;
        default: return illegal;
    }
}

Instruction decode_immediate_alu(Word w) {
    const Word rd = bits(w, 11, 7);
    const Word rs1 = bits(w, 19, 15);
    const Word funct7 = bits(w, 31, 25);
    const Op op = ByFunct3{addi, slli, slti, sltiu, xori, srli, ori, andi}[bits(w, 14, 12)];
    if (op == slli || op == srli) {
        const Op shift = op == srli && funct7 == 0x20 ? srai : legal_if(funct7 == 0, op);
        return make(shift, rd, rs1, 0, bits(w, 24, 20));
    }
    return make(op == slti && rd == 0 ? mark : op, rd, rs1, 0, sign_extend(bits(w, 31, 20), 12));
}

Instruction decode_full(Word w) {
    const Word rd = bits(w, 11, 7);
    const Word funct3 = bits(w, 14, 12);
    const Word rs1 = bits(w, 19, 15);
    const Word rs2 = bits(w, 24, 20);
    const Word i_imm = sign_extend(bits(w, 31, 20), 12);

    switch (bits(w, 6, 0)) {
        case 0x03: return make(ByFunct3{lb, lh, lw, illegal, lbu, lhu}[funct3], rd, rs1, 0, i_imm);
        case 0x0f: return make(ByFunct3{fence, fence_i}[funct3], 0, 0, 0, 0);
        case 0x13: return decode_immediate_alu(w);
        case 0x17: return make(auipc, rd, 0, 0, bits(w, 31, 12, 12));
        case 0x23: return make(ByFunct3{sb, sh, sw}[funct3], 0, rs1, rs2, (i_imm & ~31U) | rd);
        case 0x2f:
            return make(legal_if(funct3 == 2, atomic_op(bits(w, 31, 27), rs2)), rd, rs1, rs2, 0);
        case 0x33: return make(register_op(bits(w, 31, 25), funct3), rd, rs1, rs2, 0);
        case 0x37: return make(lui, rd, 0, 0, bits(w, 31, 12, 12));
        case 0x63: {
            const Word offset =
                bits(w, 31, 31, 12) | bits(w, 7, 7, 11) | bits(w, 30, 25, 5) | bits(w, 11, 8, 1);
            return make(ByFunct3{beq, bne, illegal, illegal, blt, bge, bltu, bgeu}[funct3], 0, rs1,
                        rs2, sign_extend(offset, 13));
        }
        case 0x67: return make(legal_if(funct3 == 0, jalr), rd, rs1, 0, i_imm);
        case 0x6f: {
            const Word offset = bits(w, 31, 31, 20) | bits(w, 19, 12, 12) | bits(w, 20, 20, 11) |
                                bits(w, 30, 21, 1);
            return make(jal, rd, 0, 0, sign_extend(offset, 21));
        }
        case 0x73:
            if (funct3 == 0) {
                return make(privileged_op(w), 0, 0, 0, 0);
            }
            return make(
                ByFunct3{illegal, csrrw, csrrs, csrrc, illegal, csrrwi, csrrsi, csrrci}[funct3], rd,
                funct3 < 4 ? rs1 : 0, 0, bits(w, 31, 20));
        default: return {};
    }
}

/// The six-bit immediate of most compressed instructions.
constexpr Word small_immediate(Word w) {
    return bits(w, 12, 12, 5) | bits(w, 6, 2);
}

Instruction decode_quadrant_0(Word w) {
    const Word base = 8 + bits(w, 9, 7);
    const Word data = 8 + bits(w, 4, 2);
    const Word offset = bits(w, 5, 5, 6) | bits(w, 12, 10, 3) | bits(w, 6, 6, 2);
    switch (bits(w, 15, 13)) {
        case 0: {  // c.addi4spn
            const Word imm =
                bits(w, 10, 7, 6) | bits(w, 12, 11, 4) | bits(w, 5, 5, 3) | bits(w, 6, 6, 2);
            return make(legal_if(imm != 0, addi), data, reg::sp, 0, imm);
        }
        case 2: return make(lw, data, base, 0, offset);
        case 6: return make(sw, 0, base, data, offset);
        default: return {};
    }
}

Instruction decode_compressed_alu(Word w) {
    const Word rd = 8 + bits(w, 9, 7);
    const Word imm = small_immediate(w);
    switch (bits(w, 11, 10)) {
        case 0: return make(legal_if(imm < 32, srli), rd, rd, 0, imm);
        case 1: return make(legal_if(imm < 32, srai), rd, rd, 0, imm);
        case 2: return make(andi, rd, rd, 0, sign_extend(imm, 6));
        default:
            return make(ByFunct3{sub, xor_, or_, and_}[bits(w, 12, 12, 2) | bits(w, 6, 5)], rd, rd,
                        8 + bits(w, 4, 2), 0);
    }
}

Instruction decode_quadrant_1(Word w) {
    const Word rd = bits(w, 11, 7);
    const Word imm = sign_extend(small_immediate(w), 6);
    const Word funct3 = bits(w, 15, 13);
    switch (funct3) {
        case 0: return make(addi, rd, rd, 0, imm);
        case 1:
        case 5: {  // c.jal, c.j
            const Word offset = bits(w, 12, 12, 11) | bits(w, 8, 8, 10) | bits(w, 10, 9, 8) |
                                bits(w, 6, 6, 7) | bits(w, 7, 7, 6) | bits(w, 2, 2, 5) |
                                bits(w, 11, 11, 4) | bits(w, 5, 3, 1);
            return make(jal, funct3 == 1 ? reg::ra : 0, 0, 0, sign_extend(offset, 12));
        }
        case 2: return make(addi, rd, 0, 0, imm);
        case 3:
            if (rd == reg::sp) {  // c.addi16sp
                const Word step = bits(w, 12, 12, 9) | bits(w, 4, 3, 7) | bits(w, 5, 5, 6) |
                                  bits(w, 2, 2, 5) | bits(w, 6, 6, 4);
                return make(legal_if(step != 0, addi), rd, rd, 0, sign_extend(step, 10));
            }
            return make(legal_if(imm != 0, lui), rd, 0, 0, imm << 12);
        case 4: return decode_compressed_alu(w);
        default: {  // c.beqz, c.bnez
            const Word offset = bits(w, 12, 12, 8) | bits(w, 6, 5, 6) | bits(w, 2, 2, 5) |
                                bits(w, 11, 10, 3) | bits(w, 4, 3, 1);
            return make(funct3 == 6 ? beq : bne, 0, 8 + bits(w, 9, 7), 0, sign_extend(offset, 9));
        }
    }
}

Instruction decode_quadrant_2(Word w) {
    const Word rd = bits(w, 11, 7);
    const Word rs2 = bits(w, 6, 2);
    const bool adds_or_links = bits(w, 12, 12) != 0;
    switch (bits(w, 15, 13)) {
        case 0: return make(legal_if(small_immediate(w) < 32, slli), rd, rd, 0, rs2);
        case 2:
            return make(legal_if(rd != 0, lw), rd, reg::sp, 0,
                        bits(w, 3, 2, 6) | bits(w, 12, 12, 5) | bits(w, 6, 4, 2));
        case 4:
            if (rs2 != 0) {  // c.add, c.mv
                return make(add, rd, adds_or_links ? rd : 0, rs2, 0);
            }
            if (rd != 0) {  // c.jalr, c.jr
                return make(jalr, adds_or_links ? reg::ra : 0, rd, 0, 0);
            }
            return make(legal_if(adds_or_links, ebreak), 0, 0, 0, 0);
        case 6: return make(sw, 0, reg::sp, rs2, bits(w, 8, 7, 6) | bits(w, 12, 9, 2));
        default: return {};
    }
}

struct Pattern {
    Word mask;
    Word match;

    [[nodiscard]] constexpr bool fits(Word w) const { return (w & mask) == match; }
};

constexpr Pattern on_registers(Word funct7, Word funct3) {
    return {0xfe00'707f, funct7 << 25 | funct3 << 12 | 0x33};
}
constexpr Pattern with_byte(Word funct5) {
    return {0x3e00'707f, funct5 << 25 | 0x33};
}
constexpr Pattern with_place(Word funct7, Word funct3) {
    return {0xfe00'707f, funct7 << 25 | funct3 << 12 | 0x13};
}
constexpr Pattern on_one_register(Word funct12, Word funct3) {
    return {0xfff0'707f, funct12 << 20 | funct3 << 12 | 0x13};
}

struct BitEncoding {
    Op op;
    Pattern pattern;
    Isa homes;  ///< Any of these extensions has it.
};

constexpr Isa in_zba = Isa::of({Extension::zba});
constexpr Isa in_zbb = Isa::of({Extension::zbb});
constexpr Isa in_zbb_and_zbkb = Isa::of({Extension::zbb, Extension::zbkb});
constexpr Isa in_zbc = Isa::of({Extension::zbc});
constexpr Isa in_zbc_and_zbkc = Isa::of({Extension::zbc, Extension::zbkc});
constexpr Isa in_zbkb = Isa::of({Extension::zbkb});
constexpr Isa in_zbkx = Isa::of({Extension::zbkx});
constexpr Isa in_zbs = Isa::of({Extension::zbs});
constexpr Isa in_zknd = Isa::of({Extension::zknd});
constexpr Isa in_zkne = Isa::of({Extension::zkne});
constexpr Isa in_zknh = Isa::of({Extension::zknh});

constexpr auto bit_encodings = std::to_array<BitEncoding>({
    {sh1add, on_registers(0x10, 2), in_zba},
    {sh2add, on_registers(0x10, 4), in_zba},
    {sh3add, on_registers(0x10, 6), in_zba},
    {andn, on_registers(0x20, 7), in_zbb_and_zbkb},
    {orn, on_registers(0x20, 6), in_zbb_and_zbkb},
    {xnor, on_registers(0x20, 4), in_zbb_and_zbkb},
    {rol, on_registers(0x30, 1), in_zbb_and_zbkb},
    {ror, on_registers(0x30, 5), in_zbb_and_zbkb},
    {rori, with_place(0x30, 5), in_zbb_and_zbkb},
    {rev8, on_one_register(0x698, 5), in_zbb_and_zbkb},
    {zext_h, {0xfff0'707f, on_registers(0x04, 4).match}, in_zbb_and_zbkb},  // A pack with x0.
    {min, on_registers(0x05, 4), in_zbb},
    {minu, on_registers(0x05, 5), in_zbb},
    {max, on_registers(0x05, 6), in_zbb},
    {maxu, on_registers(0x05, 7), in_zbb},
    {clz, on_one_register(0x600, 1), in_zbb},
    {ctz, on_one_register(0x601, 1), in_zbb},
    {cpop, on_one_register(0x602, 1), in_zbb},
    {sext_b, on_one_register(0x604, 1), in_zbb},
    {sext_h, on_one_register(0x605, 1), in_zbb},
    {orc_b, on_one_register(0x287, 5), in_zbb},
    {clmul, on_registers(0x05, 1), in_zbc_and_zbkc},
    {clmulh, on_registers(0x05, 3), in_zbc_and_zbkc},
    {clmulr, on_registers(0x05, 2), in_zbc},
    {bclr, on_registers(0x24, 1), in_zbs},
    {bclri, with_place(0x24, 1), in_zbs},
    {bext, on_registers(0x24, 5), in_zbs},
    {bexti, with_place(0x24, 5), in_zbs},
    {binv, on_registers(0x34, 1), in_zbs},
    {binvi, with_place(0x34, 1), in_zbs},
    {bset, on_registers(0x14, 1), in_zbs},
    {bseti, with_place(0x14, 1), in_zbs},
    {pack, on_registers(0x04, 4), in_zbkb},
    {packh, on_registers(0x04, 7), in_zbkb},
    {brev8, on_one_register(0x687, 5), in_zbkb},
    {zip, on_one_register(0x08f, 1), in_zbkb},
    {unzip, on_one_register(0x08f, 5), in_zbkb},
    {xperm4, on_registers(0x14, 2), in_zbkx},
    {xperm8, on_registers(0x14, 4), in_zbkx},
    {sha256sum0, on_one_register(0x100, 1), in_zknh},
    {sha256sum1, on_one_register(0x101, 1), in_zknh},
    {sha256sig0, on_one_register(0x102, 1), in_zknh},
    {sha256sig1, on_one_register(0x103, 1), in_zknh},
    {sha512sum0r, on_registers(0x28, 0), in_zknh},
    {sha512sum1r, on_registers(0x29, 0), in_zknh},
    {sha512sig0l, on_registers(0x2a, 0), in_zknh},
    {sha512sig1l, on_registers(0x2b, 0), in_zknh},
    {sha512sig0h, on_registers(0x2e, 0), in_zknh},
    {sha512sig1h, on_registers(0x2f, 0), in_zknh},
    {aes32esi, with_byte(0x11), in_zkne},
    {aes32esmi, with_byte(0x13), in_zkne},
    {aes32dsi, with_byte(0x15), in_zknd},
    {aes32dsmi, with_byte(0x17), in_zknd},
});

Instruction decode_bit_operation(Word w) {
    for (const auto& [op, pattern, homes] : bit_encodings) {
        if (pattern.fits(w)) {
            const Word field = bits(w, 24, 20);
            const bool has_rs2 = !is_unary(op) && !is_immediate_alu(op);
            const Word imm = is_immediate_alu(op) ? field : is_aes(op) ? bits(w, 31, 30) : 0;
            return make(op, bits(w, 11, 7), bits(w, 19, 15), has_rs2 ? field : 0, imm);
        }
    }
    return {};
}

/// The extensions of which a hart needs one for this instruction. None for the base.
Isa homes_of(const Instruction& instruction) {
    const Op op = instruction.op;
    if (instruction.length == 2) {
        return Isa::of({Extension::c});
    }
    if (is_bit_operation(op)) {
        return std::ranges::find(bit_encodings, op, &BitEncoding::op)->homes;
    }
    if (is_multiply(op) || is_divide(op)) {
        return Isa::of({Extension::m});
    }
    if (op == lr || op == sc || is_amo(op)) {
        return Isa::of({Extension::a});
    }
    return is_csr(op) && instruction.imm == csr::seed ? Isa::of({Extension::zkr}) : Isa{};
}

/// Instructions of extensions that pqvp does not have. The first that fits counts.
constexpr auto foreign_encodings = std::to_array<std::pair<Pattern, std::string_view>>({
    {{0x6001, 0x6000}, "F"},            // c.flw, c.fsw and their forms for sp
    {{0x6001, 0x2000}, "D"},            // c.fld and so on
    {{0x705f, 0x2007}, "F"},            // flw, fsw
    {{0x705f, 0x3007}, "D"},            // fld, fsd
    {{0x705f, 0x1007}, "Zfh"},          // flh, fsh
    {{0x0600'0073, 0x43}, "F"},         // fused products
    {{0x0600'0073, 0x0200'0043}, "D"},  //
    {{0x0600'007f, 0x53}, "F"},         // arithmetic
    {{0x0600'007f, 0x0200'0053}, "D"},  //
    {{0xffd0'007f, 0x0010'0073}, "F"},  // fflags, fcsr
    {{0xfff0'007f, 0x0020'0073}, "F"},  // frm
    {{0x7f, 0x57}, "V"},
    {{0xfe00'507f, 0x0e00'5033}, "Zicond"},
});

}  // namespace

std::optional<std::string> missing_extension(std::uint32_t bits, Isa isa) {
    if (const Instruction instruction = decode(bits); instruction.op != illegal) {
        const Isa homes = homes_of(instruction);
        if (homes != Isa{} && !isa.meets(homes)) {
            return fmt::to_string(fmt::join(homes.names(), " or "));
        }
    }
    for (const auto& [pattern, name] : foreign_encodings) {
        if (pattern.fits(bits)) {
            return std::string{name};
        }
    }
    return std::nullopt;
}

Instruction decode(std::uint32_t bits, Isa isa) {
    constexpr std::array by_quadrant{decode_quadrant_0, decode_quadrant_1, decode_quadrant_2,
                                     decode_full};
    Instruction instruction = by_quadrant[bits % 4](bits);
    if (instruction.op == illegal) {
        instruction = decode_bit_operation(bits);
    }
    instruction.length = is_compressed(bits) ? 2 : 4;
    if (const Isa homes = homes_of(instruction); homes != Isa{} && !isa.meets(homes)) {
        instruction = {.length = instruction.length};
    }
    instruction.bits = is_compressed(bits) ? bits & 0xffff : bits;
    return instruction;
}

}  // namespace pqvp::models
