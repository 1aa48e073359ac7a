"""What the runner adds, and how it scales."""

from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Command, Row

ALLOWED_SECONDS_A_CASE = 0.02
ONE_AFTER_ANOTHER = 'for seed in $(seq 1000); do "$@" --seed "$seed" --json r.json || exit; done'


def regress(bench: Bench, elf: Path, cases: int, jobs: int) -> Command:
    suite = bench.scratch / f"{elf.stem}-{cases}.toml"
    seeds = list(range(cases))
    suite.write_text(f'format = 1\n[[test]]\nelf = "{elf}"\nseed = {seeds}\n')
    return bench.pqvp("regress", suite, "--jobs", str(jobs))


def run(bench: Bench) -> Iterator[Row]:
    work = bench.workload("cryptomix", 0.5)
    two, one = (bench.elapsed(regress(bench, work, 16, jobs)) for jobs in (2, 1))
    yield Row("regress, 2 jobs : 1 job", two, one, 1.8)

    empty = bench.workload("empty")
    in_runner = bench.elapsed(regress(bench, empty, 1000, 1))
    in_shell = bench.elapsed(["sh", "-c", ONE_AFTER_ANOTHER, "sh", *bench.pqvp("run", empty)])
    added = max(in_runner - in_shell, 0.001)
    yield Row(
        "what regress adds to 1,000 cases : its limit", added, 1000 * ALLOWED_SECONDS_A_CASE, 1
    )

    many, few = (regress(bench, empty, cases, 2) for cases in (10_000, 1000))
    yield Row("10,000 cases : 10 times 1,000", bench.elapsed(many, 1), 10 * bench.elapsed(few), 0.9)
    peaks = bench.peak_mebibytes(many), 10 * bench.peak_mebibytes(few)
    yield Row("10,000 cases, memory : 10 times 1,000", *peaks, 1, "MiB")
