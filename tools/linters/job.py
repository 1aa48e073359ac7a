"""What the linters have in common."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Job:
    """One run of a linter. It returns its complaints, or nothing."""

    title: str
    run: Callable[[], str]


def complaints(*command: str | Path) -> str:
    """The output of a command, if it fails."""
    try:
        done = subprocess.run(
            command, cwd=ROOT, capture_output=True, text=True, errors="replace", check=False
        )
    except FileNotFoundError:
        return f"{command[0]} is not installed; .ci/run installs all linters"
    if done.returncode == 0:
        return ""
    return done.stdout + done.stderr or f"{command[0]} ended with status {done.returncode}"


def command_job(title: str, *command: str | Path) -> Job:
    return Job(title, lambda: complaints(*command))
