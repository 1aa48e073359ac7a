"""Measures how good the checks of the RTL are: coverage, and planted bugs that are caught."""

import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from hdl.checks import CHECKS, Runner
from hdl.coverage import Coverage, measure_coverage
from hdl.mutation import is_caught, mutants_of
from hdl.programs import ToolError

LEAST_LINES_PERCENT = 95
LEAST_CAUGHT_PERCENT = 98


def harmless_mutants() -> set[str]:
    lines = Path(__file__).with_name("harmless.txt").read_text().splitlines()
    return {line for line in lines if not line.startswith("#")}


@dataclass(frozen=True)
class Plan:
    mutants: int
    seed: int
    measures_coverage: bool


def audit_block(block: str, runner: Runner, plan: Plan) -> tuple[Coverage | None, Counter[str]]:
    coverage = measure_coverage(block, runner) if plan.measures_coverage else None
    holes = [f"never ran: {line}" for line in coverage.missed_lines] if coverage else []
    tally: Counter[str] = Counter()
    for mutant in mutants_of(block, plan.seed):
        if tally.total() >= plan.mutants:
            break
        if str(mutant) in harmless_mutants():
            tally["harmless"] += 1
        elif (caught := is_caught(block, mutant, runner)) is not None:
            tally["caught" if caught else "missed"] += 1
            holes += [] if caught else [f"missed in line {mutant.line + 1}: {mutant}"]
    lines = f"{coverage.lines:.1f}%" if coverage else ""
    row = f"{block:16}{lines:>8}{tally['caught']:8}{tally['missed']:8}{tally['harmless']:10}"
    print("\n    ".join([row, *holes]), flush=True)
    return coverage, tally


def audit(blocks: list[str], plan: Plan, build: Path, jobs: int) -> bool:
    if unknown := set(blocks) - set(CHECKS):
        raise ToolError(f"unknown block {unknown.pop()}; there are: {', '.join(CHECKS)}")
    print(f"The mutants are those of --seed {plan.seed}.\n")
    print("block              lines  caught  missed  harmless", flush=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
        Path(scratch, "input").write_text("typed\n")
        runner = Runner(build, Path(scratch))
        results = list(pool.map(lambda block: audit_block(block, runner, plan), blocks or CHECKS))

    total = sum((tally for _, tally in results), Counter[str]())
    harmful = total["caught"] + total["missed"]
    print(f"\nCaught: {total['caught']} of {harmful}.")
    lines = [coverage.lines for coverage, _ in results if coverage]
    if lines:
        print(f"The lowest line coverage is {min(lines):.1f}%.")
    enough_caught = 100 * total["caught"] >= LEAST_CAUGHT_PERCENT * harmful
    return enough_caught and all(n >= LEAST_LINES_PERCENT for n in lines)
