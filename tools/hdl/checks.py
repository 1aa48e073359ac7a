"""The blocks that have RTL, and the runs that check each."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

MUTANT_SECONDS = 120  # Far more than any check takes, so a mutant that needs them has hung.

Run = Sequence[str]

TOUR = ("run", "tests/cosim/system/tour.elf", "--check")
ENTROPY = ("run", "tests/firmware/trng/trng_firmware.elf")
CARELESS = ("run", "tests/cosim/system/careless.elf")
CONTENTION_IN_SOC = ("run", "tests/cosim/system/contention.elf", "--check", "--rtl=all")
CARD_IN_SOC = ("kat", "kyber768cardcpa", "--board=smartcard", "--rtl=all")


def fuzz(block: str, count: int, *settings: str) -> Run:
    return ["fuzz", block, f"--count={count}", *(f"--set={block}.{one}" for one in settings)]


def fuzz_on_mcu(block: str, *settings: str) -> Run:
    return [*fuzz(block, 3000, *settings), "--board=mcu"]


# A run that passes must also print what it prints on the models, in as many cycles.
CHECKS: dict[str, list[Run]] = {
    "cpu": [fuzz("cpu", 40), TOUR, fuzz("cpu", 5, "multiplier_bits=4")],
    "bus": [fuzz("bus", 3000), TOUR, fuzz("bus", 300, "response_stages=3")],
    "ram": [TOUR, CONTENTION_IN_SOC, CARD_IN_SOC],
    "dma": [fuzz("dma", 300), TOUR],
    "uart": [TOUR],
    "clint": [TOUR],
    "plic": [TOUR, ENTROPY],
    "trng": [ENTROPY, *([*ENTROPY, f"--set=trng.ones_percent={n}"] for n in (0, 80, 86))],
    "flash": [fuzz_on_mcu("flash", "program_cycles=9", "erase_cycles=300")],
    "otp": [fuzz_on_mcu("otp", "program_cycles=9", f"size={size}") for size in (4096, 65536)],
    "watchdog": [fuzz_on_mcu("watchdog")],
    "reset_controller": [fuzz_on_mcu("reset_controller")],
}
ACCELERATOR_CHECKS: dict[str, list[Run]] = {
    "keccak": [fuzz("keccak", 3000)],
    "sha256": [fuzz("sha256", 3000)],
    "sha512": [fuzz("sha512", 3000)],
    "aes": [fuzz("aes", 3000)],
    "sort": [fuzz("sort", 1000)],
    "polymul": [fuzz("polymul", 3000), ("kat", "ntruhps2048509")],
    "matmul": [fuzz("matmul", 1000)],
    "ntt": [fuzz("ntt", 5000), ("kat", "mldsa44")],
    "sves": [fuzz("sves", 300)],
    "sike": [fuzz("sike", 300), fuzz("sike", 100, "fios=0")],
    "hecc": [fuzz("hecc", 400), fuzz("hecc", 200, "width=34", "clusters=2")],
    "bignum": [fuzz("bignum", 3000)],
    "masker": [fuzz("masker", 600)],
}
SLOW = "clock_divider=7"  # Even a refused command is then still busy at the next access.
CHECKS |= {
    block: [*runs, CARELESS, fuzz(block, 30, SLOW), [*CARELESS, f"--set={block}.{SLOW}"]]
    for block, runs in ACCELERATOR_CHECKS.items()
}


@dataclass(frozen=True)
class Runner:
    build: Path
    scratch: Path

    def pqvp(
        self, run: Run, source: str | None = None, **environment: str
    ) -> subprocess.CompletedProcess[str]:
        """`source` is the value of --rtl-source. The console gets the line that the tour awaits."""
        words = [str(self.build / word) if word.endswith(".elf") else word for word in run]
        words += [
            f"--timeout={0 if 'PQVP_RTL_COVERAGE' in environment else MUTANT_SECONDS}",
            "--json=/dev/stdout",
            *([f"--rtl-source={source}"] * bool(source)),
        ]
        with (self.scratch / "input").open() as console:
            return subprocess.run(
                [self.build / "bin/pqvp", *words],
                stdin=console,
                capture_output=True,
                text=True,
                errors="replace",
                cwd=self.scratch,
                env={**os.environ, "PQVP_CACHE_DIR": str(self.scratch / "cache"), **environment},
                check=False,
            )
