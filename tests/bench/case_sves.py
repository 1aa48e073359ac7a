"""The sves model, against the scheme's `sw` firmware compiled for the host."""

from collections.abc import Iterator

from measure import Bench, Row


def run(bench: Bench) -> Iterator[Row]:
    for line in bench.execute([bench.build / "tests/bin/sves_bench"]).splitlines():
        name, model, software = line.split("\t")
        yield Row(f"{name} : sw on the host", float(model), float(software), 1 / 3)
