"""What the tools of a firmware developer cost, beside a plain run."""

from collections.abc import Iterator

from measure import Bench, Row

# GDB waits for the port that pqvp announces, and its breakpoint is in code that never runs.
UNDER_GDB = """
mkfifo announced
"$@" --gdb 0 2>announced & read -r line <announced
gdb-multiarch -nx -batch -ex "target remote ${line##* }" -ex 'break *0x80700000' -ex continue
wait $!; status=$?; rm announced; exit $status
"""


def run(bench: Bench) -> Iterator[Row]:
    plain = bench.pqvp("run", bench.workload("cryptomix", 10))  # GDB takes a while to start.
    alone, debugged, profiled = bench.seconds(
        plain, ["sh", "-c", UNDER_GDB, "sh", *plain], [*plain, "--profile", "callgrind.out"]
    )
    yield Row("cryptomix under GDB : plain", debugged, alone, 1 / 1.1)
    yield Row("cryptomix with --profile : plain", profiled, alone, 1 / 3)

    scheme = ("kat", "mlkem768", "--impl", "sw", "--count")
    profiled, alone = bench.seconds(
        bench.pqvp(*scheme, "100", "--profile", "callgrind.out"), bench.pqvp(*scheme, "100")
    )
    yield Row("ML-KEM sw with --profile : plain", profiled, alone, 1 / 3)
    long, short = (
        bench.peak_mebibytes(bench.pqvp(*scheme, count, "--trace", "/dev/null"))
        for count in ("100", "10")
    )
    yield Row("--trace, memory : a tenth as long", long, short, 0.95, "MiB")
