"""Whole jobs, beside the time that they are allowed."""

from collections.abc import Iterator

from measure import Bench, Row

KUMMER_POINTS = ("width=34,68,136", "multipliers=1,2", "adders=1,2", "clusters=1,2")
JOBS = (
    ("1,000 ML-KEM-768 records", 15, ["kat", "mlkem768", "--count", "1000"]),
    ("partition all", 60, ["partition", "all"]),
    ("FrodoKEM-1344 with RTL", 120, ["cosim", "frodokem1344shake"]),
    ("Kummer sweep", 10, ["sweep", "kummer", *(f"--vary=hecc.{p}" for p in KUMMER_POINTS)]),
    ("regress smoke", 120, ["regress"]),
)


def run(bench: Bench) -> Iterator[Row]:
    for name, allowed, arguments in JOBS:
        yield Row(f"{name} : its limit", bench.elapsed(bench.pqvp(*arguments)), allowed, 1)
    long, short = (
        bench.peak_mebibytes(bench.pqvp("kat", "mlkem768", "--count", count))
        for count in ("1000", "100")
    )
    yield Row("ML-KEM records, memory : a tenth as many", long, short, 0.95, "MiB")
