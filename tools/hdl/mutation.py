"""Plants one-line bugs in a block's RTL, and sees whether its checks notice."""

import json
import random
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hdl.checks import CHECKS, Runner
from hdl.sources import COMMON, ROOT, folders_of, sources_of

SWAPS = (
    *((" + ", " - "), (" - ", " + "), (" & ", " | "), (" | ", " & "), (" ^ ", " | ")),
    *((" && ", " || "), (" || ", " && "), (" == ", " != "), (" != ", " == ")),
    *((" < ", " <= "), (" > ", " >= "), (" >= ", " > "), (" << ", " >> "), (" >> ", " << ")),
    *(("1'b0", "1'b1"), ("1'b1", "1'b0"), (" !", " "), ("(!", "("), (" ~", " ")),
)
# Shapes and checks are no behaviour, and a reset that is the wrong way round is too easy.
NOT_LOGIC = re.compile(r"\b(logic|parameter|localparam|typedef|for|assert|unused\w*|rst_ni)\b")
NOT_COMPILED = 125


@dataclass(frozen=True)
class Mutant:
    file: Path
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file.name}: {' '.join(self.text.split())}"


def mutants_of(block: str, seed: int) -> list[Mutant]:
    """All of them, in a seeded order that an edit elsewhere does not upset."""
    written = [file for file in sources_of(Path("rtl", block)) if "_regs_" not in file.name]
    found = [mutant for file in written for mutant in mutants_in(file)]
    return sorted(found, key=lambda mutant: random.Random(f"{seed} {block} {mutant}").random())


def mutants_in(file: Path) -> Iterator[Mutant]:
    design = (ROOT / file).read_text().partition("`ifdef PQVP_ASSERTIONS")[0]  # They end a file.
    for number, line in enumerate(design.splitlines()):
        code = line.partition("//")[0]
        if NOT_LOGIC.search(code):
            continue
        for before, after in SWAPS:
            for match in re.finditer(re.escape(before) + "(?!=)", code):
                yield Mutant(file, number, code[: match.start()] + after + code[match.end() :])


def what_firmware_sees(output: str) -> tuple[str, int]:
    console, brace, report = output.rpartition('{"schema"')
    return console, json.loads(brace + report)["cycles"]


@cache
def on_the_models(run: tuple[str, ...], runner: Runner) -> tuple[str, int]:
    return what_firmware_sees(runner.pqvp([word for word in run if word != "--rtl=all"]).stdout)


def copy_to_edit(block: str, to: str) -> None:
    """With the folders that it uses, so that their files can be edited too."""
    listings = shutil.ignore_patterns("uses.txt")
    for folder in folders_of(Path("rtl", block)):
        if folder != COMMON:
            shutil.copytree(ROOT / folder, to, dirs_exist_ok=True, ignore=listings)


def other_users(file: Path, block: str) -> list[str]:
    """A block may leave part of a shared file unused. matmul uses all of rtl/common."""
    users = ["matmul"] if file.parent == COMMON else CHECKS
    return [user for user in users if user != block and file in sources_of(Path("rtl", user))]


def is_caught(block: str, mutant: Mutant, runner: Runner) -> bool | None:
    """None if it does not compile."""
    caught = is_caught_in(block, mutant, runner)
    if caught is False:
        return any(is_caught_in(user, mutant, runner) for user in other_users(mutant.file, block))
    return caught


def is_caught_in(block: str, mutant: Mutant, runner: Runner) -> bool | None:
    with tempfile.TemporaryDirectory(dir=runner.scratch) as copy:
        copy_to_edit(block, copy)
        lines = (ROOT / mutant.file).read_text().splitlines()
        lines[mutant.line] = mutant.text
        Path(copy, mutant.file.name).write_text("\n".join(lines) + "\n")
        for run in CHECKS[block]:
            done = runner.pqvp(run, f"{block}={copy}")
            if done.returncode == NOT_COMPILED and run is CHECKS[block][0]:
                return None
            if done.returncode != 0:
                return True
            if run[0] != "fuzz" and what_firmware_sees(done.stdout) != on_the_models(
                tuple(run), runner
            ):
                return True
    return False
