"""Start-up time, and memory at the start and over a long run."""

from collections.abc import Iterator
from dataclasses import replace

from measure import Bench, Row


def run(bench: Bench) -> Iterator[Row]:
    empty = bench.workload("empty")
    # So short a run varies much, QEMU's most of all.
    yield replace(bench, repeat=30 * bench.repeat).beside_qemu("empty", empty, target=3)
    ours, qemu = map(bench.peak_mebibytes, (bench.pqvp("run", empty), bench.qemu(empty)))
    yield Row("empty, memory : QEMU", ours, qemu, target=2, unit="MiB")

    for name in ("cryptomix", "mmio", "timer"):
        long, short = (
            bench.peak_mebibytes(bench.pqvp("run", bench.workload(name, length)))
            for length in (1, 0.1)
        )
        yield Row(f"{name}, memory : a tenth as long", long, short, target=0.95, unit="MiB")
