"""Instruction speed, with every cycle counted."""

from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Row


def beside_qemu(bench: Bench, name: str, elf: Path) -> Iterator[Row]:
    ours, counting, free = bench.seconds(
        bench.pqvp("run", elf), bench.qemu(elf, icount=True), bench.qemu(elf)
    )
    yield Row(f"{name} : QEMU with -icount", ours, counting, target=1.5)
    yield Row(f"{name} : QEMU", ours, free, target=1)


def run(bench: Bench) -> Iterator[Row]:
    yield from beside_qemu(bench, "cryptomix", bench.workload("cryptomix"))
