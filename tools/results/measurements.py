"""Runs pqvp, and reads its reports."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent.parent

Json = dict[str, Any]


@cache
def report_of(*command: str) -> Json:
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [*command, "--json=report.json"], cwd=scratch, stdout=subprocess.DEVNULL, check=False
        )
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(command)} ended with status {done.returncode}")
        report: Json = json.loads(Path(scratch, "report.json").read_text())
        return report


def data_of(package: str) -> str:
    """The folder of RTL in a package of tools/requirements.txt."""
    script = f"import {package} as core; print(core.data_location, end='')"
    return subprocess.check_output([ROOT / ".venv/bin/python", "-c", script], text=True)


def settings(block: str, **parameters: int) -> list[str]:
    return [f"--set={block}.{name}={value}" for name, value in parameters.items()]


class Spread(NamedTuple):
    mean: int
    least: int
    most: int


@dataclass(frozen=True)
class Pqvp:
    program: Path

    def report(self, *arguments: str) -> Json:
        return report_of(str(self.program), *arguments)

    def cycles(self, scheme: str, *options: str) -> dict[str, int]:
        """Of each region, on standard record 0."""
        regions = self.report("kat", scheme, *options)["regions"]
        return {name: region["max"] for name, region in regions.items()}

    def spread(self, scheme: str, *options: str) -> dict[str, Spread]:
        """Of each region, over the 100 standard records."""
        regions = self.report("kat", scheme, "--count=100", *options)["regions"]
        return {
            name: Spread(round(region["total"] / region["count"]), region["min"], region["max"])
            for name, region in regions.items()
        }

    def area(self, block: str, *options: str) -> dict[str, int]:
        area: dict[str, int] = self.report("area", block, *options)["area"][block]
        return area

    def placed(self, block: str, *options: str) -> Json:
        placed: Json = self.report("area", block, *options, "--place=ecp5", "--area-seconds=7200")[
            "area"
        ][block]["placed"]
        return placed
