"""The models' view of a block: offsets, fields, enums, and a table with their names."""

import json
from collections.abc import Iterator

from blockmap import HEADER_BLOCK, Block, Field, Placed, avoiding, camel_case
from write_c import C_KEYWORDS

CPP_KEYWORDS = C_KEYWORDS | frozenset(
    "and catch class compl delete export false friend namespace new not operator or private "
    "protected public template this throw true try using virtual xor".split()
)


def cpp_header(block: Block) -> Iterator[str]:
    yield f"// {block.notice}"
    yield "// clang-format off"
    yield "#pragma once"
    yield ""
    included = f"{HEADER_BLOCK}_regs" if block.is_accelerator else "layout"
    yield f'#include "models/regs/{included}.h"'
    yield ""
    yield f"namespace pqvp::regs::{block.name} {{"
    for enum in block.enums():
        members = (f"{_name(member.name)} = {member.value}," for member in enum.members)
        yield from _scope(f"enum class {camel_case(enum.name)} : std::uint32_t", list(members))
    if block.is_accelerator:
        arguments = [_argument(placed) for placed in block.registers()]
        yield from _scope("struct Arguments", arguments)
    yield from _constants(block)
    yield from _layout(block)
    yield ""
    yield f"}}  // namespace pqvp::regs::{block.name}"


def _name(name: str) -> str:
    return avoiding(CPP_KEYWORDS, name)


def _scope(opening: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield ""
        yield f"{opening} {{"
        yield from (f"    {line}" for line in lines)
        yield "}" if opening.startswith("namespace") else "};"


def _argument(placed: Placed) -> str:
    enum = placed.register.fields[0].enum if placed.register.is_word else None
    return f"{camel_case(enum.name) if enum else 'std::uint32_t'} {_name(placed.name)}{{}};"


def _constants(block: Block) -> Iterator[str]:
    word = "inline constexpr std::uint32_t"
    offsets = [f"{word} {_name(p.name)} = {p.offset:#04x};" for p in block.registers()]
    yield from _scope("namespace offset", offsets)
    fields = [f"inline constexpr Field {n}{{{f.low}, {f.width}}};" for n, f in block.named_fields()]
    yield from _scope("namespace field", fields)
    for array in block.arrays():
        yield ""
        yield f"{word} {array.name}_count = {array.count};"
        yield f"{word} {array.name}_stride = {array.stride:#x};"


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _field_entry(field: Field) -> str:
    names = f"{field.enum.name}_names" if field.enum else "{}"
    bits = f"{{{field.low}, {field.width}}}"
    return f'{{"{field.name}", {bits}, {names}, {_literal(field.description)}}}'


def _register_entry(placed: Placed) -> str:
    register = placed.register
    access = "_".join(["read"] * register.readable + ["write"] * register.writable)
    fields = f"{placed.name}_fields" if _has_field_table(placed) else "{}"
    shape = f"{placed.count}, {placed.stride:#x}" if placed.count > 1 else "1, 4"
    reset = sum(field.reset << field.low for field in register.fields)
    return (
        f'{{"{placed.path("")}", {placed.offset:#04x}, Access::{access}, {fields}, {shape}, '
        f"{reset:#x}, {_literal(register.description)}}},"
    )


def _has_field_table(placed: Placed) -> bool:
    return not placed.register.is_word or placed.register.fields[0].enum is not None


def _layout(block: Block) -> Iterator[str]:
    def table(kind: str, name: str, entries: list[str]) -> str:
        return f"inline constexpr auto {name} = std::to_array<{kind}>({{{', '.join(entries)}}});"

    tables = [
        table("Enumerator", f"{e.name}_names", [f'{{"{m.name}", {m.value}}}' for m in e.members])
        for e in block.enums()
    ]
    tables += [
        table("NamedField", f"{p.name}_fields", [_field_entry(f) for f in p.register.fields])
        for p in block.all_registers()
        if _has_field_table(p)
    ]
    tables.append("inline constexpr auto registers = std::to_array<Register>({")
    tables += [f"    {_register_entry(placed)}" for placed in block.all_registers()]
    tables.append("});")
    yield from _scope("namespace table", tables)

    members = [f'.name = "{block.name}",']
    if block.base_address is not None:
        members.append(f".base_address = {block.base_address:#010x},")
    if block.interrupt_source is not None:
        members.append(f".interrupt_source = {block.interrupt_source},")
    if block.is_accelerator:
        members.append(f".identity = {block.identity_word:#010x},")
        members.append(f".version = {block.version},")
        members.append(f".argument_count = {len(block.items)},")
    members.append(".registers = table::registers,")
    members.append(f".description = {_literal(block.description)},")
    yield from _scope("inline constexpr Layout layout", members)
