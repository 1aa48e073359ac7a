"""`leak` beside a plain run of the same record: at most 50 times as slow."""

from collections.abc import Iterator

from measure import Bench, Row


def run(bench: Bench) -> Iterator[Row]:
    for implementation in ("sw", "hw"):
        scheme = ("frodokem640shake", "--impl", implementation)
        followed, plain = bench.seconds(bench.pqvp("leak", *scheme), bench.pqvp("kat", *scheme))
        yield Row(f"leak of FrodoKEM-640 {implementation}, to a plain run", followed, plain, 1 / 50)
