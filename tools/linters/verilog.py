"""Verilator's lint, once for each block."""

import re
from collections.abc import Iterator
from pathlib import Path

from linters.job import ROOT, Job, command_job

COMMON = Path("rtl/common")


def folders_used_by(block: Path) -> list[Path]:
    listing = ROOT / block / "uses.txt"
    used = listing.read_text().split() if listing.exists() else []
    return [block, *(folder for name in used for folder in folders_used_by(Path("rtl", name)))]


def sources_of(block: Path, folders: list[Path]) -> list[Path]:
    """The block's files and those that they mention, each package ahead of its users."""
    known = {file.stem: file for folder in folders for file in (ROOT / folder).glob("*.sv*")}
    seen: set[Path] = set()

    def with_mentions(file: Path) -> Iterator[Path]:
        if file not in seen:
            seen.add(file)
            for word in re.findall(r"\w+", re.sub(r"//.*", "", file.read_text())):
                if word in known and (word.endswith("_pkg") or not file.stem.endswith("_pkg")):
                    yield from with_mentions(known[word])
            yield file.relative_to(ROOT)

    files = [file for own in sorted((ROOT / block).glob("*.sv")) for file in with_mentions(own)]
    return [file for file in files if file.suffix == ".sv"]


def verilator_jobs(files: list[Path]) -> Iterator[Job]:
    blocks = {file.parent for file in files}
    if COMMON in blocks:
        blocks |= {file.parent.relative_to(ROOT) for file in ROOT.glob("rtl/*/*.sv")}
    for block in sorted(blocks - {COMMON}):
        folders = [*folders_used_by(block), COMMON]
        name = block.parent.name if block.name == "rtl" else block.name
        is_library = not (ROOT / block / f"{name}.sv").exists()
        top = ["-Wno-MULTITOP"] if is_library else ["--top-module", name]
        yield command_job(
            f"verilator {block}",
            *("verilator", "--lint-only", "-Wall", "--assert", *top),
            *(f"-I{folder}" for folder in folders),
            *sources_of(block, folders),
        )
