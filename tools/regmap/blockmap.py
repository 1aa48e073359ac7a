"""A block's register map, reduced to what the writers need."""

from collections.abc import Iterator
from dataclasses import dataclass

HEADER_BLOCK = "accelerator"
FIRST_ARGUMENT = 0x40
WORD_BYTES = 4


@dataclass(frozen=True)
class Enumerator:
    name: str
    value: int
    description: str
    common: bool = False  # An error code that every accelerator has.


@dataclass(frozen=True)
class Enum:
    name: str
    width: int
    members: tuple[Enumerator, ...]


@dataclass(frozen=True)
class Field:
    name: str
    low: int
    width: int
    readable: bool
    writable: bool
    reset: int
    description: str
    enum: Enum | None

    @property
    def mask(self) -> int:
        return ((1 << self.width) - 1) << self.low


@dataclass(frozen=True)
class Register:
    name: str
    offset: int  # From the start of its group, or of the block.
    count: int  # Above 1 for an array.
    stride: int
    description: str
    fields: tuple[Field, ...]

    @property
    def readable(self) -> bool:
        return any(field.readable for field in self.fields)

    @property
    def writable(self) -> bool:
        return any(field.writable for field in self.fields)

    @property
    def is_word(self) -> bool:
        """Whether the register is one number, so that its field needs no name."""
        return self.fields[0].width == 8 * WORD_BYTES


@dataclass(frozen=True)
class Group:
    """A register file, or an array of them."""

    name: str
    offset: int
    count: int
    stride: int
    registers: tuple[Register, ...]


@dataclass(frozen=True)
class Placed:
    """A register as seen from the block's base address."""

    register: Register
    group: Group | None

    @property
    def name(self) -> str:
        return f"{self.group.name}_{self.register.name}" if self.group else self.register.name

    @property
    def offset(self) -> int:
        return self.register.offset + (self.group.offset if self.group else 0)

    @property
    def count(self) -> int:
        return (self.group or self.register).count

    @property
    def stride(self) -> int:
        return (self.group or self.register).stride

    def path(self, index: str) -> str:
        """The name as C code spells it, with `index` in the brackets of an array."""
        brackets = f"[{index}]" if self.count > 1 else ""
        if self.group:
            return f"{self.group.name}{brackets}.{self.register.name}"
        return self.register.name + brackets


@dataclass(frozen=True)
class Block:
    name: str
    source: str  # The SystemRDL file, from the root of the project.
    description: str
    base_address: int | None
    interrupt_source: int | None
    identity: str
    version: int
    header: tuple[Register, ...]  # Empty unless the block is an accelerator.
    items: tuple[Register | Group, ...]

    @property
    def is_accelerator(self) -> bool:
        return bool(self.header)

    @property
    def identity_word(self) -> int:
        return int.from_bytes(self.identity.encode("ascii"), "little")

    @property
    def notice(self) -> str:
        return f"Generated from {self.source} by tools/regmap. Do not edit."

    def registers(self) -> Iterator[Placed]:
        """The block's own registers, without the common header."""
        for item in self.items:
            if isinstance(item, Group):
                yield from (Placed(register, item) for register in item.registers)
            else:
                yield Placed(item, None)

    def all_registers(self) -> list[Placed]:
        return [Placed(register, None) for register in self.header] + list(self.registers())

    def named_fields(self) -> Iterator[tuple[str, Field]]:
        for placed in self.registers():
            if not placed.register.is_word:
                yield from ((f"{placed.name}_{f.name}", f) for f in placed.register.fields)

    def arrays(self) -> list[Register | Group]:
        return [item for item in self.items if item.count > 1]

    def enums(self) -> list[Enum]:
        fields = (field for placed in self.all_registers() for field in placed.register.fields)
        return list({field.enum.name: field.enum for field in fields if field.enum}.values())


def camel_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def avoiding(keywords: frozenset[str], name: str) -> str:
    return f"{name}_" if name in keywords else name
