"""Ibex and PicoRV32 in lockstep, beside a bare Verilator loop on the same firmware."""

from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Row

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "docs/examples/cores"
CYCLES = {"picorv32": 5_000_000, "ibex": 1_500_000}
FIRMWARE = "tests/bench/mlkem768-sw.elf"


def nanoseconds_a_cycle(bench: Bench, core: str) -> tuple[float, float]:
    """In lockstep, and in the bare loop."""
    board, elf, cycles = bench.scratch / "core.toml", bench.build / FIRMWARE, CYCLES[core]
    script = f"import pythondata_cpu_{core} as core; print(core.data_location)"
    sources = bench.execute([ROOT / ".venv/bin/python", "-c", script]).strip()
    # With no entropy source the firmware uses no device, and the bare loop has none.
    text = (EXAMPLES / f"{core}.toml").read_text().replace('accelerators = "all"', "")
    text = text.replace('"ibex.f"', f"'{EXAMPLES}/ibex.f'")
    board.write_text(f"{text}variables = {{ {core.upper()} = '{sources}' }}\n")
    command = [bench.build / "tests/bin/core_speed", board, elf, str(cycles)]
    rounds = [map(float, bench.execute(command).split()) for _ in range(bench.repeat)]
    ours, bare = (1e9 * min(times) / cycles for times in zip(*rounds, strict=True))
    return ours, bare


def run(bench: Bench) -> Iterator[Row]:
    for core in CYCLES:
        yield Row(f"{core} in lockstep : bare loop", *nanoseconds_a_cycle(bench, core), 0.6, "ns")
