"""The tables of the page. The published figures are from the works that the page names."""

import os
from collections.abc import Iterable, Sequence
from itertools import product

from library_costs import BUILDS, Library
from measurements import ROOT, Pqvp, data_of, settings

Row = Sequence[object]

KEM = ("keygen", "encaps", "decaps")
SIGNATURE = ("keygen", "sign", "verify")
AREA = {
    "luts": "LUTs",
    "flip_flops": "flip-flops",
    "dsps": "DSPs",
    "block_rams": "block RAMs",
    "depth": "depth",
}
SYSTEM = ("cpu", "bus", "ram", "dma", "uart", "clint", "plic", "trng")
ON_MCU = ("flash", "otp", "watchdog", "reset_controller")
PLACED_ACCELERATORS = (
    *("keccak", "ntt", "sha256", "sha512"),
    *("aes", "sort", "matmul", "hecc", "bignum", "masker"),
)
ADAMS_BRIDGE = {
    ("mlkem1024", "keygen"): 6_640,
    ("mlkem1024", "encaps"): 7_930,
    ("mlkem1024", "decaps"): 11_054,
    ("mldsa87", "keygen"): 15_154,
    ("mldsa87", "sign"): 134_473,
    ("mldsa87", "verify"): 18_252,
}
LATTICE_KEMS = (
    *("lightsaber", "saber", "firesaber"),
    *(f"frodokem{n}shake" for n in (640, 976, 1344)),
    *(f"r5nd{level}cca{errors}d" for errors in (0, 5) for level in (1, 3, 5)),
    *("ntruhps2048509", "ntruhps2048677", "ntruhps4096821", "ntruhrss701"),
    *(f"{family}{p}" for family in ("sntrup", "ntrulpr") for p in (653, 761, 857)),
)


def table(heading: Row, rows: Iterable[Row]) -> str:
    def line(row: Row) -> str:
        cells = (f"{cell:,}" if isinstance(cell, int) else str(cell or "") for cell in row)
        return f"| {' | '.join(cells)} |"

    return "\n".join([line(heading), "|---" + "|--:" * (len(heading) - 1) + "|", *map(line, rows)])


def pick(figures: dict[str, int], keys: Iterable[str]) -> list[int]:
    return [figures[key] for key in keys]


def hw_and_sw(pqvp: Pqvp, schemes: Sequence[str], operations: Sequence[str]) -> str:
    """With the speed-up of the last two operations."""
    rows = []
    for scheme in schemes:
        hw, sw = (pick(pqvp.cycles(scheme, f"--impl={i}"), operations) for i in ("hw", "sw"))
        rows.append([f"`{scheme}`", *hw, *sw, *(f"{sw[i] / hw[i]:.1f}" for i in (-2, -1))])
    heading = [f"`{impl}` {name}" for impl in ("hw", "sw") for name in operations]
    return table(["", *heading, *(f"{name} speed-up" for name in operations[-2:])], rows)


def each_build(pqvp: Pqvp, schemes: Sequence[str], operations: Sequence[str]) -> str:
    rows = []
    for scheme in schemes:
        spreads = {impl: pqvp.spread(scheme, f"--impl={impl}") for impl in BUILDS}
        for impl, own in spreads.items():
            gains = (f"{spreads['sw'][name].mean / own[name].mean:.2f}" for name in operations)
            means = (own[name].mean for name in operations)
            ranges = [f"{own['sign'].least:,} to {own['sign'].most:,}"] if "sign" in own else []
            rows.append([f"`{scheme}` `{impl}`", *means, *ranges, *gains])
    ranges = ["range of sign"] if "sign" in operations else []
    return table(["", *operations, *ranges, *(f"{name} speed-up" for name in operations)], rows)


def mlkem(pqvp: Pqvp) -> str:
    return each_build(pqvp, ("mlkem512", "mlkem768", "mlkem1024"), KEM)


def mldsa(pqvp: Pqvp) -> str:
    return each_build(pqvp, ("mldsa44", "mldsa65", "mldsa87"), SIGNATURE)


def adams_bridge(pqvp: Pqvp) -> str:
    rows = (
        [f"`{scheme}` {name}", pqvp.spread(scheme, "--impl=hw")[name].mean, theirs]
        for (scheme, name), theirs in ADAMS_BRIDGE.items()
    )
    return table(["", "cycles", "Adams Bridge"], rows)


def masked(pqvp: Pqvp) -> str:
    rows = []
    for scheme in ("mlkem512", "mlkem768", "mlkem1024"):
        plain, shared = (pqvp.cycles(scheme, f"--impl={i}")["decaps"] for i in ("hw", "masked"))
        rows.append([f"`{scheme}`", plain, shared, f"{shared / plain:.2f}"])
    return table(["decaps", "`hw`", "`masked`", "ratio"], rows)


def slhdsa(pqvp: Pqvp) -> str:
    sets = product(("sha2", "shake"), ("128", "192", "256"), "sf")
    return hw_and_sw(pqvp, ["slhdsa" + "".join(parts) for parts in sets], SIGNATURE)


def library(pqvp: Pqvp) -> str:
    builds = [Library(pqvp, impl) for impl in BUILDS]
    costs = [build.cycles_and_stack() for build in builds]
    rows = (
        [
            f"`{name.removeprefix('pqvp_')}`",
            *(cost[name][column] for column in (0, 1) for cost in costs),
            *(build.code_bytes([name]) for build in builds),
        ]
        for name in costs[0]
    )
    units = ("cycles", "stack", "code")
    return table(["`pqvp_`", *(f"`{impl}` {unit}" for unit in units for impl in BUILDS)], rows)


def library_code(pqvp: Pqvp) -> str:
    build = Library(pqvp, "hw")
    others = ("512", "1024", "44", "87", "slhdsa", "lms")
    names = [name for name in build.cycles_and_stack() if not any(n in name for n in others)]
    return f"{build.code_bytes(names):,}"


def lattice_kems(pqvp: Pqvp) -> str:
    return hw_and_sw(pqvp, LATTICE_KEMS, KEM)


def partition(pqvp: Pqvp) -> str:
    study = pqvp.report("partition", *LATTICE_KEMS)["partition"]
    light = study["lightsaber"]["decaps"]
    least = min(operations["decaps"]["offloaded"] for operations in study.values())
    return table(
        ["decapsulation", "ours", "published"],
        [
            ["the least share offloaded, of all sets", f"{least:.1%}", "94% or more"],
            ["LightSaber, share offloaded", f"{light['offloaded']:.1%}", "97.6%"],
            ["LightSaber, accelerator speed-up", f"{light['accelerator_speedup']:.1f}", "11.1"],
            ["LightSaber, total speed-up", f"{light['speedup']:.1f}", "9.0"],
        ],
    )


def sves(pqvp: Pqvp) -> str:
    return hw_and_sw(pqvp, ("ees1087ep1", "ees1499ep1"), ("encrypt", "decrypt"))


def sves_area(pqvp: Pqvp) -> str:
    return f"{pqvp.area('sves')['luts']:,}"


def sike(pqvp: Pqvp) -> str:
    published = {
        503: (640_000, 1_209_000, 1_129_000, 2_977_000, 25_094, 26_971, 264, 68, None),
        751: (1_242_000, 2_176_000, 2_327_000, 5_745_000, 45_893, 50_390, 512, 86, None),
    }
    rows: list[Row] = []
    for bits in (434, 503, 610, 751):
        options = settings("sike", bits=503 if bits <= 503 else 751)
        cycles = pick(pqvp.cycles(f"sikep{bits}", *options), KEM)
        rows.append(
            [f"`sikep{bits}`", *cycles, sum(cycles), *pick(pqvp.area("sike", *options), AREA)]
        )
        rows += [["published", *published[bits]]] if bits in published else []
    return table(["", *KEM, "in all", *AREA.values()], rows)


def sike_operations(pqvp: Pqvp) -> str:
    formulas = str(ROOT / "firmware/crypto/sike/sike.formulas")
    p503 = ("--define=e2=250", "--define=e3=159", "--define=bits3=252")
    routines = pqvp.report("microcode", formulas, *p503)["routines"]
    calls = (["public3"], ["check_key", "public2", "shared2"], ["shared3", "public2"])

    def count(kind: str) -> list[int]:
        return [sum(routines[name][kind] for name in names) for names in calls]

    return table(
        ["in F_p, for p503", *KEM],
        [
            ["products", *count("products")],
            ["published", 40_107, 64_372, 69_550],
            ["sums and differences", *count("sums")],
            ["published", 31_882, 43_127, 51_620],
        ],
    )


def kummer(pqvp: Pqvp) -> str:
    steps, products, interval, threads = 256, 25, 63, 3
    published: dict[tuple[int, int], dict[int, int | None]] = {
        (1, 1): {34: 207_383, 68: 185_615, 136: 183_051},
        (2, 1): {34: 203_543, 68: 125_455, 136: 115_211},
        (1, 2): {34: None},
    }
    rows = []
    for (units, clusters), widths in published.items():
        for width, theirs in widths.items():
            options = settings(
                "hecc", width=width, multipliers=units, adders=units, clusters=clusters
            )
            bound = steps * products * interval // (threads * units * clusters)
            cycles = pqvp.cycles("kummer", *options)
            area = pick(pqvp.area("hecc", *options), AREA)
            name = f"{width}, {units}, {clusters}"
            rows.append([name, cycles["ladder"], theirs, bound, cycles["scalarmult"], *area])
    heading = ["width, units, clusters", "`ladder`", "published", "bound", "`scalarmult`"]
    return table([*heading, *AREA.values()], rows)


def smartcard(pqvp: Pqvp) -> str:
    return table(
        ["", "cycles", "published", "ms", "peak RAM"],
        (
            [
                f"`{row['scheme']}` `{row['impl']}` {row['operation']}",
                row["cycles"],
                row["published_cycles"],
                f"{row['milliseconds']:.1f}",
                row["peak_ram"],
            ]
            for row in pqvp.report("smartcard")["comparison"]
        ),
    )


def coprocessor_gain(pqvp: Pqvp) -> str:
    widths = (1, 2, 4, 8, 32)
    pairs = (
        *(("kyber768card", "ntt", "decaps"), ("kyber768r1", "sw", "decaps")),
        *(("saber", "sw", "decaps"), ("mlkem768", "sw", "decaps"), ("mldsa44", "sw", "verify")),
    )

    def gain(scheme: str, plain: str, operation: str, bits: int) -> str:
        cpu = settings("cpu", multiplier_bits=bits)
        without, with_it = (pqvp.cycles(scheme, f"--impl={i}", *cpu) for i in (plain, "ks2"))
        return f"{without[operation] / with_it[operation]:.2f}"

    rows = ([f"`{pair[0]}` {pair[2]}", *(gain(*pair, bits) for bits in widths)] for pair in pairs)
    return table(["`cpu.multiplier_bits`", *widths], rows)


def sloth_cycles(pqvp: Pqvp) -> str:
    small, fast = pqvp.cycles("slhdsashake128s"), pqvp.cycles("slhdsashake128f")
    rows: list[Row] = [
        ["SHAKE-128s verify", small["verify"], 179_603],
        ["SHAKE-128f keygen", fast["keygen"], 204_310],
        ["SHAKE-128f sign", fast["sign"], 4_903_978],
        ["SHAKE-128f verify", fast["verify"], 434_660],
    ]
    return table(["", "cycles", "SLotH"], rows)


def sloth_area(pqvp: Pqvp) -> str:
    figures = ("luts", "flip_flops")
    rows = (
        [
            f"`{block}`",
            *pick(pqvp.area(block), figures),
            *pick(pqvp.area(block, *settings(block, signatures=0)), figures),
        ]
        for block in ("keccak", "sha256", "sha512")
    )
    return table(["", "LUTs", "flip-flops", "LUTs without", "flip-flops without"], rows)


def slowest_mhz(pqvp: Pqvp, scheme: str) -> float:
    """Of the system's blocks and the accelerators that the scheme uses, as all share one clock."""
    blocks = pqvp.report("kat", scheme)["blocks"]
    used = [name for name, block in blocks.items() if block["operations"]]
    return min(float(pqvp.placed(block)["mhz"]) for block in (*SYSTEM, *used))


def clock_rates(pqvp: Pqvp) -> str:
    os.environ["IBEX"] = data_of("pythondata_cpu_ibex")
    ibex = f"--board={ROOT / 'docs/examples/cores/ibex-area.toml'}"
    designs = {
        "Ibex, `small`": pqvp.placed("cpu", ibex),
        **{f"`{block}`": pqvp.placed(block) for block in (*SYSTEM, *PLACED_ACCELERATORS)},
        **{f"`{block}`": pqvp.placed(block, "--board=mcu") for block in ON_MCU},
    }
    rows = ([name, one["size"], f"{one['mhz']:.1f}"] for name, one in designs.items())
    return table(["", "LUT4s", "MHz"], rows)


def times(pqvp: Pqvp) -> str:
    def row(scheme: str, name: str, cycles: int, published: float | None = None) -> Row:
        mhz = slowest_mhz(pqvp, scheme)
        theirs = published and f"{published:.3f}"
        return [f"`{scheme}` {name}", cycles, f"{mhz:.1f}", f"{cycles / mhz / 1000:,.3f}", theirs]

    rows = [
        row(scheme, name, pqvp.spread(scheme, "--impl=hw")[name].mean, theirs / 400_000)
        for (scheme, name), theirs in ADAMS_BRIDGE.items()
    ]
    rows.append(row("kummer", "ladder", pqvp.cycles("kummer")["ladder"], 0.32))
    for scheme, name in (
        *product(("slhdsashake128s", "slhdsasha2128s"), ("sign", "verify")),
        ("frodokem640shake", "encaps"),
        ("frodokem640shake", "decaps"),
    ):
        rows.append(row(scheme, name, pqvp.cycles(scheme)[name]))
    return table(["", "cycles", "MHz", "ms", "published ms"], rows)


def area(pqvp: Pqvp) -> str:
    blocks = pqvp.report("area", "all")["area"]
    rows = ([f"`{name}`", *pick(figures, AREA)] for name, figures in blocks.items())
    return table(["", *AREA.values()], rows)
