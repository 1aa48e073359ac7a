"""The RTL's view of a block: a package of offsets, enums and packed structs."""

from collections.abc import Iterator

from blockmap import Block, Field, avoiding, camel_case

# No design uses every constant, and a field may be called `abort`.
WAIVED = ("UNUSEDPARAM", "SYMRSVDWORD")

SV_KEYWORDS = frozenset(
    "begin bit byte config context edge end event final force inout input int join logic null "
    "output priority real ref reg release repeat signed static string table task time type "
    "unsigned wait wire".split()
)


def sv_package(block: Block) -> Iterator[str]:
    yield f"// {block.notice}"
    yield from (f"// verilator lint_off {warning}" for warning in WAIVED)
    yield f"package {block.name}_regs_pkg;"
    yield from (f"  localparam {constant};" for constant in _constants(block))

    for enum in block.enums():
        members = [
            f"    {camel_case(f'{enum.name}_{member.name}')} = {enum.width}'d{member.value}"
            for member in enum.members
        ]
        yield ""
        yield f"  typedef enum logic [{enum.width - 1}:0] {{"
        yield ",\n".join(members)
        yield f"  }} {enum.name}_e;"

    arguments = []
    for placed in block.registers():
        register = placed.register
        kind = _type(register.fields[0])
        if not register.is_word:
            kind = f"{placed.name}_reg_t"
            yield from _struct(kind, _members(register.fields))
        arguments.append((kind, placed.name))
    if block.is_accelerator:
        yield from _struct("arguments_t", arguments)
    yield "endpackage"
    yield from (f"// verilator lint_on {warning}" for warning in WAIVED)


def _constants(block: Block) -> Iterator[str]:
    if block.base_address is not None:
        yield f"logic [31:0] BaseAddress = 32'h{block.base_address:08x}"
    if block.interrupt_source is not None:
        yield f"int unsigned InterruptSource = {block.interrupt_source}"
    if block.is_accelerator:
        yield f"logic [31:0] Identity = 32'h{block.identity_word:08x}"
        yield f"logic [31:0] Version = 32'd{block.version}"
        yield f"int unsigned ArgumentCount = {len(block.items)}"
        return
    for placed in block.registers():
        yield f"logic [15:0] {camel_case(placed.name)}Offset = 16'h{placed.offset:04x}"
    for array in block.arrays():
        yield f"int unsigned {camel_case(array.name)}Count = {array.count}"
        yield f"logic [15:0] {camel_case(array.name)}Stride = 16'h{array.stride:04x}"


def _bits(width: int) -> str:
    return "logic" if width == 1 else f"logic [{width - 1}:0]"


def _type(field: Field) -> str:
    return f"{field.enum.name}_e" if field.enum else _bits(field.width)


def _members(fields: tuple[Field, ...]) -> list[tuple[str, str]]:
    members = []
    at = 0
    for field in fields:
        if field.low > at:
            members.append((_bits(field.low - at), f"reserved_{at}"))
        members.append((_type(field), field.name))
        at = field.low + field.width
    if at < 32:
        members.append((_bits(32 - at), f"reserved_{at}"))
    return members


def _struct(name: str, lowest_first: list[tuple[str, str]]) -> Iterator[str]:
    yield ""
    yield "  typedef struct packed {"
    for kind, member in reversed(lowest_first):
        yield f"    {kind} {avoiding(SV_KEYWORDS, member)};"
    yield f"  }} {name};"
