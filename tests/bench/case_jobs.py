"""Whole jobs, beside the time that they are allowed."""

import json
from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Row

KUMMER_POINTS = ("width=34,68,136", "multipliers=1,2", "adders=1,2", "clusters=1,2")
JOBS = (
    ("1,000 ML-KEM-768 records", 15, ["kat", "mlkem768", "--count", "1000"]),
    ("partition all", 60, ["partition", "all"]),
    ("FrodoKEM-1344 with RTL", 120, ["cosim", "frodokem1344shake"]),
    ("Kummer sweep", 10, ["sweep", "kummer", *(f"--vary=hecc.{p}" for p in KUMMER_POINTS)]),
    ("regress smoke", 120, ["regress"]),
)


def acvp_prompt(bench: Bench, count: int) -> Path:
    tests = [{"tcId": i, "d": f"{i:064x}", "z": f"{i:064x}"} for i in range(count)]
    group = {"tgId": 1, "parameterSet": "ML-KEM-768", "tests": tests}
    vector_set = {"vsId": 1, "algorithm": "ML-KEM", "mode": "keyGen", "revision": "FIPS203"}
    path = bench.scratch / f"keygen-{count}.json"
    path.write_text(json.dumps(vector_set | {"testGroups": [group]}))
    return path


def run(bench: Bench) -> Iterator[Row]:
    for name, allowed, arguments in JOBS:
        yield Row(f"{name} : its limit", bench.elapsed(bench.pqvp(*arguments)), allowed, 1)
    long, short = (
        bench.peak_mebibytes(bench.pqvp("kat", "mlkem768", "--count", count))
        for count in ("1000", "100")
    )
    yield Row("ML-KEM records, memory : a tenth as many", long, short, 0.95, "MiB")
    long, short = (
        bench.peak_mebibytes(bench.pqvp("kat", acvp_prompt(bench, count))) for count in (1000, 100)
    )
    yield Row("ACVP cases, memory : a tenth as many", long, short, 0.95, "MiB")
