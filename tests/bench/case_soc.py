"""The whole SoC as RTL, beside bare Verilator loops over the same top and over Ibex alone."""

import json
from collections.abc import Iterator

from case_user_cores import nanoseconds_a_cycle
from measure import Bench, Row

LENGTH = 0.004


def run(bench: Bench) -> Iterator[Row]:
    bare_board = bench.scratch / "bare.toml"
    bare_board.write_text("format = 1\n")
    elf = bench.workload("cryptomix", LENGTH)
    whole = bench.pqvp("run", elf, "--rtl", "all")
    report = bench.scratch / "report.json"
    bench.execute(bench.pqvp("build", "all"))
    bench.execute(bench.pqvp("run", elf, "--json", report))
    ours, without, bare = bench.seconds(
        whole, [*whole, "--board", bare_board], [bench.build / "tests/bin/bare_soc", elf]
    )
    yield Row("--rtl all : bare loop", ours, bare, 0.8)
    yield Row("--rtl all : with no accelerators", ours, without, 0.9)
    a_cycle = 1e9 * ours / json.loads(report.read_text())["cycles"]
    yield Row("--rtl all : bare Ibex", a_cycle, nanoseconds_a_cycle(bench, "ibex")[1], 1, "ns")
