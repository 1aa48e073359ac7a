"""The path to a device, and the cost of an interrupt and of skipping idle time."""

from collections.abc import Iterator

from measure import Bench, Row


def run(bench: Bench) -> Iterator[Row]:
    for name, target in (("mmio", 4), ("timer", 20)):
        elf = bench.workload(name)
        ours, *qemu = bench.seconds(
            bench.pqvp("run", elf), bench.qemu(elf), bench.qemu(elf, icount=True)
        )
        yield Row(f"{name} : QEMU in its faster mode", ours, min(qemu), target)
