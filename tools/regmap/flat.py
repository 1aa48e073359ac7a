"""Any SystemRDL map as a flat list of words, in JSON, which `pqvp cosim` and `pqvp fuzz` read."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from systemrdl.compiler import RDLCompiler
from systemrdl.messages import RDLCompileError
from systemrdl.node import AddressableNode, FieldNode, MemNode, Node, RegNode

MOST_WORDS = 65536
WORD_BYTES = 4

Json = dict[str, object]


def marked(node: Node | None, name: str, everything: int) -> int:
    """The bits that `donttest` or `dontcompare` covers, here or further out."""
    if node is None:
        return 0
    mark = node.get_property(name) if name in node.list_properties() else False
    return (everything if mark is True else int(mark)) | marked(node.parent, name, everything)


def field_in(field: FieldNode, first_bit: int, bits: int) -> Json:
    """The part of a field that lies in one word of its register."""
    low = max(field.low, first_bit)
    width = min(field.high + 1, first_bit + bits) - low
    ones = (1 << field.width) - 1

    def part(value: int) -> int:
        return value >> (low - field.low) & (1 << width) - 1

    return {
        "name": field.inst_name,
        "low": low - first_bit,
        "width": width,
        "readable": field.is_sw_readable,
        "writable": field.is_sw_writable,
        "has_reset": field.get_property("reset") is not None,
        "tested": marked(field, "donttest", ones) == 0,
        "ignored": part(marked(field, "dontcompare", ones)),
        "values": [part(member.value) for member in field.get_property("encode") or []],
    }


def register_words(register: RegNode, name: str) -> Iterator[Json]:
    size = min(register.size, WORD_BYTES)
    for start in range(0, register.size, size):
        yield {
            "name": name if register.size == size else f"{name}[{start // size}]",
            "offset": register.absolute_address + start,
            "size": size,
            "fields": [
                field_in(field, 8 * start, 8 * size)
                for field in register.fields()
                if field.high >= 8 * start and field.low < 8 * (start + size)
            ],
        }


def memory_words(memory: MemNode, name: str) -> Iterator[Json]:
    cell: Json = {
        "name": "value",
        "low": 0,
        "width": 8 * WORD_BYTES,
        "readable": memory.is_sw_readable,
        "writable": memory.is_sw_writable,
        "has_reset": False,
        "tested": marked(memory, "donttest", 1) == 0,
        "ignored": marked(memory, "dontcompare", (1 << 8 * WORD_BYTES) - 1),
        "values": [],
    }
    for index in range(memory.size // WORD_BYTES):
        offset = memory.absolute_address + index * WORD_BYTES
        yield {"name": f"{name}[{index}]", "offset": offset, "size": WORD_BYTES, "fields": [cell]}


def words_of(node: Node, prefix: str = "") -> Iterator[Json]:
    for child in node.children(unroll=True):
        name = prefix + child.get_path_segment()
        if isinstance(child, RegNode):
            yield from register_words(child, name)
        elif isinstance(child, MemNode):
            yield from memory_words(child, name)
        elif isinstance(child, AddressableNode):
            yield from words_of(child, name + ".")


def main(path: str) -> None:
    compiler = RDLCompiler()
    common = Path(__file__).resolve().parents[2] / "rtl/common"
    try:
        included = compiler.compile_file(path, incl_search_paths=[str(common)]).included_files
        words = list(islice(words_of(compiler.elaborate().top), MOST_WORDS + 1))
    except (RDLCompileError, OSError, UnicodeError) as error:
        sys.exit(str(error))
    if len(words) > MOST_WORDS:
        sys.exit(f"a map may have {MOST_WORDS} words")
    json.dump({"included": list(included), "registers": words}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
