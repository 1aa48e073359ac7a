"""Verilator's line coverage of a block, under its checks.

Its toggles say nothing here: it counts a random power-up value as one, even in a constant.
"""

import re
from collections import Counter
from dataclasses import dataclass

from hdl.checks import CHECKS, Runner
from hdl.programs import ToolError
from hdl.sources import ROOT


@dataclass(frozen=True)
class Coverage:
    lines: float
    missed_lines: list[str]


def measure_coverage(block: str, runner: Runner) -> Coverage:
    """A point counts once, however many instances have it, and is hit if it is hit in any."""
    folder = runner.scratch / f"coverage-{block}"
    folder.mkdir()
    for run in (run for run in CHECKS[block] if "--rtl=all" not in run):
        done = runner.pqvp(run, f"{block}={ROOT / 'rtl' / block}", PQVP_RTL_COVERAGE=str(folder))
        if done.returncode != 0:
            raise ToolError(f"{' '.join(run)} fails on the RTL as it is:\n{done.stderr}")

    lines: Counter[tuple[str, ...]] = Counter()
    for file in folder.iterdir():
        for record in file.read_text().splitlines()[1:]:
            text, _, count = record.removeprefix("C '\1").rpartition("' ")
            fields = dict(field.split("\2", 1) for field in text.split("\1"))
            point = fields["f"], fields["l"], fields["n"], fields["o"]
            if fields["page"].startswith("v_toggle"):
                continue
            if int(count) > 0 or not jumps_out(fields):
                lines[point] += int(count)

    missed = [f"{file}:{line} ({kind})" for (file, line, _, kind), n in lines.items() if n == 0]
    return Coverage(percent_hit(lines), sorted(missed))


def jumps_out(fields: dict[str, str]) -> bool:
    """Verilator counts a branch at its end, which one that returns never gets to."""
    text = (ROOT / fields["f"]).read_text().splitlines()
    last = int(re.split("[,-]", fields.get("S", fields["l"]))[-1])
    return re.search(r"\b(return|break)\b", text[last - 1]) is not None


def percent_hit(points: Counter[tuple[str, ...]]) -> float:
    return 100 * sum(count > 0 for count in points.values()) / len(points)
