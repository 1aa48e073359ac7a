"""The self-test of each scheme's `hw` firmware under loose timing, beside that of its `sw`."""

from collections.abc import Iterator

from measure import Bench, Row

TARGETS = {"frodokem1344shake": 2}


def run(bench: Bench) -> Iterator[Row]:
    for accelerated in sorted((bench.build / "firmware").glob("*-hw.elf")):
        scheme = accelerated.name.removesuffix("-hw.elf")
        software = accelerated.with_name(f"{scheme}-sw.elf")
        if software.exists():
            loose, plain = bench.seconds(
                bench.pqvp("run", accelerated, "--timing", "loose"), bench.pqvp("run", software)
            )
            yield Row(f"{scheme} hw, loose : sw", loose, plain, TARGETS.get(scheme, 1))
