"""Compiles SystemRDL, and holds it to the project's conventions."""

from dataclasses import replace
from pathlib import Path

from blockmap import (
    FIRST_ARGUMENT,
    HEADER_BLOCK,
    WORD_BYTES,
    Block,
    Enum,
    Enumerator,
    Field,
    Group,
    Register,
)
from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddressableNode, FieldNode, Node, RegfileNode, RegNode

FIRST_OWN_ERROR = 16


class MapError(Exception):
    """Valid SystemRDL that the writers cannot express."""


def sources(root: Path) -> dict[str, Path]:
    maps = {path.stem: path for path in root.glob("rtl/*/*.rdl") if path.stem == path.parent.name}
    return {HEADER_BLOCK: root / "rtl/common/accelerator.rdl", **dict(sorted(maps.items()))}


def read_block(root: Path, path: Path) -> Block:
    compiler = RDLCompiler()
    compiler.compile_file(str(path), incl_search_paths=[str(root / "rtl/common")])
    top = compiler.elaborate(path.stem).top

    items = tuple(_item(child) for child in top.children() if isinstance(child, AddressableNode))
    header: tuple[Register, ...] = ()
    if isinstance(items[0], Group) and items[0].name == "header":
        header, items = items[0].registers, items[1:]
    if path.stem == HEADER_BLOCK:
        header, items = (), header
    elif header:
        common = read_block(root, sources(root)[HEADER_BLOCK]).enums()[0]
        header = tuple(_with_common_errors(register, common) for register in header)

    block = Block(
        name=path.stem,
        source=path.relative_to(root).as_posix()
        if path.is_relative_to(root / "rtl")
        else path.name,
        description=_description(top),
        base_address=top.get_property("base_address"),
        interrupt_source=top.get_property("interrupt_source"),
        identity=top.get_property("identity") or "",
        version=top.get_property("version") or 0,
        header=header,
        items=items,
    )
    if block.is_accelerator:
        _check_accelerator(block)
    return block


def _check_accelerator(block: Block) -> None:
    # A map with no address holds what several blocks share, and needs no identity.
    placed = block.base_address is not None
    if placed and (len(block.identity) != WORD_BYTES or not block.identity.isascii()):
        raise MapError("`identity` must be four ASCII characters")
    if not block.items or block.items[0].name != "opcode":
        raise MapError("the first argument must be `opcode`")
    for index, item in enumerate(block.items):
        offset = FIRST_ARGUMENT + index * WORD_BYTES
        if isinstance(item, Group) or item.count > 1 or item.offset != offset:
            raise MapError(f"argument `{item.name}` must be one register at {offset:#x}")
        if not all(field.readable and field.writable for field in item.fields):
            raise MapError(f"argument `{item.name}` must be readable and writable")


def _with_common_errors(register: Register, common: Enum) -> Register:
    field = register.fields[0]
    if field.enum is None:
        return register
    own = [member for member in field.enum.members if member not in common.members]
    for member in own:
        if member.value < FIRST_OWN_ERROR:
            raise MapError(f"error `{member.name}` must be {FIRST_OWN_ERROR} or more")
    members = [replace(member, common=True) for member in common.members] + own
    return replace(register, fields=(replace(field, enum=replace(common, members=tuple(members))),))


def _item(node: AddressableNode) -> Register | Group:
    if not isinstance(node, RegfileNode):
        return _register(node)
    registers = tuple(_register(child) for child in node.children())
    if any(register.count > 1 for register in registers):
        raise MapError(f"register file `{node.inst_name}` may not hold an array")
    stride = node.array_stride or node.size
    return Group(node.inst_name, node.raw_address_offset, node.n_elements, stride, registers)


def _register(node: Node) -> Register:
    if not isinstance(node, RegNode) or node.size != WORD_BYTES:
        raise MapError(f"`{node.inst_name}` must be a 32-bit register")
    if node.array_stride not in (None, WORD_BYTES):
        raise MapError(f"array `{node.inst_name}` may not have gaps; use a register file")
    return Register(
        name=node.inst_name,
        offset=node.raw_address_offset,
        count=node.n_elements,
        stride=WORD_BYTES,
        description=_description(node),
        fields=tuple(_field(field) for field in node.fields()),
    )


def _field(node: FieldNode) -> Field:
    enum = None
    if encoding := node.get_property("encode"):
        members = (Enumerator(m.name, m.value, _one_line(m.rdl_desc)) for m in encoding)
        enum = Enum(encoding.type_name.removesuffix("_e"), node.width, tuple(members))
    reset = node.get_property("reset")
    return Field(
        name=node.inst_name,
        low=node.low,
        width=node.width,
        readable=node.is_sw_readable,
        writable=node.is_sw_writable,
        reset=reset if isinstance(reset, int) else 0,
        description=_description(node),
        enum=enum,
    )


def _description(node: Node) -> str:
    return _one_line(node.get_property("desc"))


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())
