"""Checks the RTL with tools other than Verilator, and audits the checks that use it."""

import argparse
import os
import random
import sys
from pathlib import Path

from hdl.audit import Plan, audit
from hdl.claims import prove
from hdl.cores import write_cores
from hdl.icarus import repeat_on_icarus
from hdl.programs import ToolError
from hdl.sources import ROOT

NOT_CHECKED = 125


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tools/check-rtl", description=__doc__)
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("cores", help="write the FuseSoC cores")
    proofs = jobs.add_parser("prove", help="run the proofs")
    proofs.add_argument("names", nargs="*")
    proofs.add_argument("--timeout", type=int, default=600, help="seconds for a run of the solver")
    icarus = jobs.add_parser("icarus", help="repeat runs with four-state values")
    icarus.add_argument("names", nargs="*")
    icarus.add_argument("--edges", type=int, default=20_000, help="the most for each block")
    auditor = jobs.add_parser("audit", help="measure coverage, and plant bugs")
    auditor.add_argument("names", nargs="*")
    auditor.add_argument("--mutants", type=int, default=8, help="for each block")
    auditor.add_argument("--no-coverage", action="store_true", help="which takes most of the time")
    auditor.add_argument("--seed", type=int, default=random.randrange(10**6), help="new by default")
    auditor.add_argument("--jobs", type=int, default=os.cpu_count())
    for job in (icarus, auditor):
        job.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    return parser


def main() -> int:
    parser = command_line()
    arguments = parser.parse_args()
    try:
        if arguments.job == "cores":
            write_cores()
            return 0
        if arguments.job == "prove":
            return 0 if prove(arguments.names, arguments.timeout) else 1
        build = arguments.build.resolve()
        if arguments.job == "audit":
            plan = Plan(arguments.mutants, arguments.seed, not arguments.no_coverage)
            return 0 if audit(arguments.names, plan, build, arguments.jobs) else 1
        return 0 if repeat_on_icarus(arguments.names, build, arguments.edges) else 1
    except ToolError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return NOT_CHECKED


sys.exit(main())
