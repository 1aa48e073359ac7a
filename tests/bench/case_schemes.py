"""Instruction speed on software-only firmware: some two billion instructions of its self-test."""

from collections.abc import Iterator

from case_instructions import beside_qemu
from measure import Bench, Row

SCHEMES = ("mlkem768", "ntruhps2048677", "sikep434")


def run(bench: Bench) -> Iterator[Row]:
    for scheme in SCHEMES:
        yield from beside_qemu(bench, f"{scheme} sw", bench.build / f"tests/bench/{scheme}.elf")
