"""The models of sike and hecc, against bare GMP on the same field operations."""

from collections.abc import Iterator

from measure import Bench, Row


def run(bench: Bench) -> Iterator[Row]:
    for line in bench.execute([bench.build / "tests/bin/field_processor_bench"]).splitlines():
        name, model, bare = line.split("\t")
        yield Row(f"{name} : bare GMP", float(model), float(bare), 1 / 3)
