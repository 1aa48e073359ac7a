"""Verilator's line and toggle coverage of a block, under its checks."""

from collections import Counter
from dataclasses import dataclass

from blocks import CHECKS, ROOT, Runner


@dataclass(frozen=True)
class Coverage:
    lines: float
    toggles: float
    missed_lines: list[str]


def measure_coverage(block: str, runner: Runner) -> Coverage:
    """A point counts once, however many instances have it, and is hit if it is hit in any."""
    folder = runner.scratch / f"coverage-{block}"
    folder.mkdir()
    for run in CHECKS[block]:
        done = runner.pqvp(run, f"{block}={ROOT / 'rtl' / block}", PQVP_RTL_COVERAGE=str(folder))
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(run)} fails on the RTL as it is:\n{done.stderr}")

    lines: Counter[tuple[str, ...]] = Counter()
    toggles: Counter[tuple[str, ...]] = Counter()
    for file in folder.iterdir():
        for record in file.read_text().splitlines()[1:]:
            text, _, count = record.removeprefix("C '\1").rpartition("' ")
            fields = dict(field.split("\2", 1) for field in text.split("\1"))
            points = toggles if fields["page"].startswith("v_toggle") else lines
            points[fields["f"], fields["l"], fields["n"], fields["o"]] += int(count)

    missed = [f"{file}:{line} ({kind})" for (file, line, _, kind), n in lines.items() if n == 0]
    return Coverage(percent_hit(lines), percent_hit(toggles), sorted(missed))


def percent_hit(points: Counter[tuple[str, ...]]) -> float:
    return 100 * sum(count > 0 for count in points.values()) / len(points)
