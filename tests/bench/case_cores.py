"""What the interpreter and the RTL CPU cost beside the translator, for the same work."""

from collections.abc import Iterator

from measure import Bench, Row


def run(bench: Bench) -> Iterator[Row]:
    (translated,) = bench.seconds(bench.pqvp("run", bench.workload("cryptomix")))
    for option, value, length in (("--engine", "interp", 0.1), ("--rtl", "cpu", 0.004)):
        bench.execute(bench.pqvp("run", bench.workload("empty"), option, value))  # Builds the RTL.
        (short,) = bench.seconds(
            bench.pqvp("run", bench.workload("cryptomix", length), option, value)
        )
        yield Row(f"cryptomix, {option} {value} : translator", short / length, translated)
