"""Measures how good the checks of the RTL are: coverage, and planted bugs that are caught."""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from blocks import CHECKS, ROOT, Runner
from mutation import is_caught, mutants_of
from rtl_coverage import Coverage, measure_coverage

LEAST_LINES_PERCENT = 95
LEAST_CAUGHT_PERCENT = 98


def harmless_mutants() -> set[str]:
    lines = Path(__file__).with_name("harmless.txt").read_text().splitlines()
    return {line for line in lines if not line.startswith("#")}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/audit", description=__doc__)
    parser.add_argument("blocks", nargs="*", metavar="BLOCK", help="by default, all")
    parser.add_argument("--mutants", type=int, default=8, help="for each block")
    parser.add_argument("--no-coverage", action="store_true", help="which takes most of the time")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="by default, new")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.blocks) - set(CHECKS):
        parser.error(f"unknown block {unknown.pop()}; there are: {', '.join(CHECKS)}")
    return arguments


def audit(
    block: str, runner: Runner, arguments: argparse.Namespace
) -> tuple[Coverage | None, Counter[str]]:
    coverage = None if arguments.no_coverage else measure_coverage(block, runner)
    holes = [f"never ran: {line}" for line in coverage.missed_lines] if coverage else []
    tally: Counter[str] = Counter()
    for mutant in mutants_of(block, arguments.seed):
        if tally.total() >= arguments.mutants:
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


def main() -> int:
    arguments = parse_arguments()
    print(f"The mutants are those of --seed {arguments.seed}.\n")
    print("block              lines  caught  missed  harmless", flush=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(arguments.jobs) as pool:
        Path(scratch, "input").write_text("typed\n")
        runner = Runner(arguments.build.resolve(), Path(scratch))
        results = list(pool.map(lambda b: audit(b, runner, arguments), arguments.blocks or CHECKS))

    total = sum((tally for _, tally in results), Counter[str]())
    harmful = total["caught"] + total["missed"]
    print(f"\nCaught: {total['caught']} of {harmful}.")
    lines = [coverage.lines for coverage, _ in results if coverage]
    if lines:
        print(f"The lowest line coverage is {min(lines):.1f}%.")
    enough_caught = 100 * total["caught"] >= LEAST_CAUGHT_PERCENT * harmful
    return 0 if enough_caught and all(n >= LEAST_LINES_PERCENT for n in lines) else 1


if __name__ == "__main__":
    sys.exit(main())
