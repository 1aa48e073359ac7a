"""The firmware's view of a block: a volatile struct, enums and field masks."""

from collections.abc import Iterator, Sequence

from blockmap import FIRST_ARGUMENT, HEADER_BLOCK, WORD_BYTES, Block, Group, Register, avoiding

C_KEYWORDS = frozenset(
    "auto bool break case char const continue default do double else enum extern float for goto "
    "if inline int long register restrict return short signed sizeof static struct switch "
    "typedef union unsigned void volatile while".split()
)


def c_header(block: Block) -> Iterator[str]:
    prefix = block.name.upper()
    yield f"/* {block.notice} */"
    yield "/* clang-format off */"
    yield "#pragma once"
    yield ""
    yield "#include " + (
        f'"drivers/regs/{HEADER_BLOCK}_regs.h"' if block.is_accelerator else "<stdint.h>"
    )

    for item in block.items:
        if isinstance(item, Group):
            members = _members(block, item.registers, 0, item.stride)
            yield from _struct(f"{block.name}_{item.name}_regs", members)
    if block.is_accelerator:
        members = [f"{HEADER_BLOCK}_regs header;", *_members(block, block.items, FIRST_ARGUMENT)]
    else:
        members = _members(block, block.items, 0, FIRST_ARGUMENT * (block.name == HEADER_BLOCK))
    yield from _struct(f"{block.name}_regs", members)

    yield ""
    if block.base_address is not None:
        yield f"#define {prefix}_BASE {block.base_address:#010x}U"
        yield f"#define {prefix} (({block.name}_regs*){prefix}_BASE)"
    if block.interrupt_source is not None:
        yield f"#define {prefix}_IRQ {block.interrupt_source}U"
    if block.is_accelerator:
        yield f"#define {prefix}_IDENTITY {block.identity_word:#010x}U"
        yield f"#define {prefix}_VERSION {block.version}U"
    for array in block.arrays():
        yield f"#define {prefix}_{array.name.upper()}_COUNT {array.count}U"
    for name, field in block.named_fields():
        if field.width == 1:
            yield f"#define {prefix}_{name.upper()} {field.mask:#x}U"
        else:
            yield f"#define {prefix}_{name.upper()}_MASK {field.mask:#x}U"
            yield f"#define {prefix}_{name.upper()}_SHIFT {field.low}U"

    for enum in block.enums():
        if own := [member for member in enum.members if not member.common]:
            yield ""
            yield "typedef enum {"
            yield from (f"    {prefix}_{enum.name}_{m.name} = {m.value},".upper() for m in own)
            yield f"}} {block.name}_{enum.name};"


def _struct(name: str, members: list[str]) -> Iterator[str]:
    yield ""
    yield "typedef struct {"
    yield from (f"    {member}" for member in members)
    yield f"}} {name};"


def _members(block: Block, items: Sequence[Register | Group], at: int, size: int = 0) -> list[str]:
    members = []

    def pad_to(offset: int) -> None:
        if offset > at:
            members.append(f"uint32_t reserved_{at:x}[{(offset - at) // WORD_BYTES}];")

    for item in items:
        pad_to(item.offset)
        if isinstance(item, Group):
            kind = f"{block.name}_{item.name}_regs"
        else:
            kind = "volatile uint32_t" if item.writable else "const volatile uint32_t"
        brackets = f"[{item.count}]" if item.count > 1 else ""
        members.append(f"{kind} {avoiding(C_KEYWORDS, item.name)}{brackets};")
        at = item.offset + item.count * item.stride
    pad_to(size)
    return members
