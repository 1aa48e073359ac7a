"""Links programs against a build of the crypto library, and measures them."""

import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from measurements import ROOT, Pqvp

BUILDS = {"sw": "crypto_sw", "bitmanip": "crypto_bitmanip", "hw": "crypto"}
FIRMWARE = ROOT / "firmware"
GCC = ("riscv64-unknown-elf-gcc", "-march=rv32imac", "-misa-spec=2.2", "-mabi=ilp32", "-O2")


@dataclass(frozen=True)
class Library:
    pqvp: Pqvp
    impl: str

    def output_for(self, link_options: list[str], *command: str) -> str:
        """What the command prints, given the ELF."""
        folder = self.pqvp.program.parent.parent
        names = (f"pqvp_firmware_{BUILDS[self.impl]}", "pqvp_firmware_runtime", "c")
        group = ("-Wl,--start-group", *(f"-l{name}" for name in names), "-Wl,--end-group")
        layout = ("--specs=picolibc.specs", f"-T{FIRMWARE}/bsp/virt.ld", f"-L{folder}")
        with tempfile.TemporaryDirectory() as scratch:
            elf = Path(scratch, "a.elf")
            subprocess.run([*GCC, *link_options, *layout, *group, "-o", elf], check=True)
            return subprocess.check_output([*command, elf], text=True)

    def cycles_and_stack(self) -> dict[str, tuple[int, int]]:
        options = [f"{FIRMWARE}/apps/costs/costs.c", f"-I{FIRMWARE}", "--crt0=hosted"]
        options.append("-Wl,--defsym=__stack_size=32K")
        lines = self.output_for(options, str(self.pqvp.program), "run").splitlines()
        return {name: (int(cycles), int(stack)) for name, cycles, stack in map(str.split, lines)}

    def code_bytes(self, functions: Iterable[str]) -> int:
        options = ["-nostartfiles", "-Wl,--entry=0", *(f"-u{name}" for name in functions)]
        sizes = self.output_for(options, "riscv64-unknown-elf-size").splitlines()[1]
        return int(sizes.split()[0])
