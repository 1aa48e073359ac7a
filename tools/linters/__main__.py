"""Runs every linter that applies to the given files, as many at once as there are cores."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from linters.job import ROOT, Job, command_job
from linters.tidy import tidy_jobs
from linters.verilog import verilator_jobs

GENERATED = ("models/regs/*_regs.h", "firmware/drivers/regs/*", "rtl/*_regs.h", "rtl/*_layout.h")


def project_files(names: list[Path]) -> list[Path]:
    """The files that git does not ignore, from the root."""
    listing = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
        + [str(name.resolve()) for name in names],
        cwd=ROOT,
        text=True,
    )
    return sorted({Path(name) for name in listing.split("\0") if (ROOT / name).is_file()})


def is_shell_script(file: Path) -> bool:
    with (ROOT / file).open("rb") as stream:
        first_line = stream.readline(80).strip()
    return first_line.startswith((b"#!", b"# shellcheck")) and b"sh" in first_line


def python_jobs(files: list[Path]) -> Iterator[Job]:
    yield command_job("ruff check", "ruff", "check", "--quiet", *files)
    yield command_job("ruff format", "ruff", "format", "--quiet", "--diff", *files)
    for folder in sorted({file.parent for file in files if "tests" not in file.parts}):
        cache = Path("build/mypy") / folder
        sources = sorted((ROOT / folder).glob("*.py"))  # Without the tests in a folder below.
        yield command_job(f"mypy {folder}", "mypy", "--strict", "--cache-dir", cache, *sources)


def jobs_for(files: list[Path]) -> Iterator[Job]:
    """The slowest come first."""
    written = [file for file in files if not any(map(file.match, GENERATED))]
    if c_family := [file for file in written if file.suffix in (".c", ".cpp", ".h", ".inc")]:
        yield from tidy_jobs(c_family)
        yield command_job("clang-format", "clang-format-16", "--dry-run", "--Werror", *c_family)
    yield from verilator_jobs([file for file in files if file.suffix in (".sv", ".svh")])
    if python := [file for file in files if file.suffix == ".py"]:
        yield from python_jobs(python)
    if scripts := [file for file in files if is_shell_script(file)]:
        yield command_job("shellcheck", "shellcheck", "--external-sources", *scripts)
    if maps := [file.stem for file in files if file.match("rtl/*/*.rdl")]:
        # With no block named, the index is checked too.
        blocks = [] if len(maps) == len(list(ROOT.glob("rtl/*/*.rdl"))) else maps
        yield command_job("register maps", sys.executable, "tools/regmap", "--check", *blocks)
    if maps := [str(file) for file in files if file.match("docs/examples/*/rtl/*.rdl")]:
        yield command_job("example maps", sys.executable, "tools/regmap", "--check", *maps)
    workflows = [file for file in files if file.match("workflows/*.yml")]
    if workflows and (shutil.which("actionlint") or "CI" in os.environ):
        yield command_job("actionlint", "actionlint", *workflows)


def passes(job: Job) -> bool:
    start = time.monotonic()
    found = job.run().rstrip()
    heading = f"{'FAILED' if found else 'ok':6} {job.title} ({time.monotonic() - start:.0f} s)"
    print(f"{heading}\n{found}".rstrip(), flush=True)
    return not found


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/lint", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="files or folders; by default, all")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    for name in arguments.files:
        if not name.exists():
            parser.error(f"{name} does not exist")

    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(passes, jobs_for(project_files(arguments.files))))
    return 0 if all(results) else 1


sys.exit(main())
