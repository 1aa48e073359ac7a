"""A user's RTL behind a transactor, with a free-running clock, beside a bare Verilator loop."""

from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Row

BOARD = """format = 1
[block]
base = 0x1100_0000
irq = 20
[block.rtl]
top = "stirrer"
files = '{source}'
bus = "apb"
parameters = {{ Words = {words} }}
"""


def run(bench: Bench) -> Iterator[Row]:
    board = bench.scratch / "attached.toml"
    elf = bench.build / "tests/bench/bench_attached.elf"
    for words in 50, 400:
        board.write_text(BOARD.format(source=Path(__file__).with_name("stirrer.sv"), words=words))
        for way in "sleep", "poll", "compute":
            command = [bench.build / "tests/bin/attached_speed", board, elf, way]
            rounds = [map(float, bench.execute(command).split()) for _ in range(bench.repeat)]
            ours, bare, cycles = (min(figures) for figures in zip(*rounds, strict=True))
            name = f"{32 * words} flip-flops on APB, {way} : bare loop"
            yield Row(name, 1e9 * ours / cycles, 1e9 * bare / cycles, 0.8, "ns")
