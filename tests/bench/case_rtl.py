"""RTL in the platform, beside a bare Verilator loop; and what idle RTL costs."""

from collections.abc import Iterator

from measure import Bench, Row

USERS = {
    "keccak": "saber",
    "sha256": "kyber768card",
    "sha512": "sntrup761",
    "aes": "kyber768card",
    "sort": "ntruhps2048677",
    "polymul": "saber",
    "matmul": "frodokem640shake",
    "ntt": "mlkem768",
    "sves": "ees1499ep1",
    "sike": "sikep434",
    "hecc": "kummer",
    "bignum": "kyber768card",
}


def run(bench: Bench) -> Iterator[Row]:
    elf = bench.build / "tests/bench/bench_commands.elf"
    for block, scheme in USERS.items():
        command = [bench.build / "tests/bin/rtl_speed", block, scheme, elf]
        rounds = [
            [float(word) for word in bench.execute(command).split()] for _ in range(bench.repeat)
        ]
        ours, bare = (1000 * min(times) for times in zip(*rounds, strict=True))
        yield Row(f"{block} as RTL : bare loop", ours, bare, 0.9, "ms")

    plain = bench.pqvp("run", bench.workload("cryptomix"))
    idle, none = bench.seconds([*plain, "--rtl", "keccak,polymul"], plain)
    yield Row("cryptomix, idle RTL : no RTL", idle, none, 1 / 1.05)
