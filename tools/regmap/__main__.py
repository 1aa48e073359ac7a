"""Writes the headers, packages and pages that derive from the SystemRDL register maps."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from blockmap import Block
from rdl_reader import MapError, read_block, sources
from systemrdl.messages import RDLCompileError
from write_c import c_header
from write_cpp import cpp_header
from write_markdown import index_page, register_page
from write_sv import sv_package

Outputs = dict[Path, Iterator[str]]


def block_outputs(block: Block) -> Outputs:
    return {
        Path(block.source).with_name(f"{block.name}_regs_pkg.sv"): sv_package(block),
        Path(f"firmware/drivers/regs/{block.name}_regs.h"): c_header(block),
        Path(f"models/regs/{block.name}_regs.h"): cpp_header(block),
        Path(f"docs/registers/{block.name}.md"): register_page(block),
    }


def user_outputs(block: Block, folder: Path) -> Outputs:
    return {
        folder / f"{block.name}_regs_pkg.sv": sv_package(block),
        folder / f"{block.name}_regs.h": c_header(block),
        folder / f"{block.name}_layout.h": cpp_header(block),
    }


def update(root: Path, outputs: Outputs, *, check: bool) -> bool:
    """Whether all is well. A file that is current stays untouched, so that nothing rebuilds."""
    well = True
    for relative, lines in outputs.items():
        path = root / relative
        content = ("\n".join(lines) + "\n").encode()
        if path.exists() and path.read_bytes() == content:
            continue
        if check:
            print(f"{relative} is out of date; run tools/regmap", file=sys.stderr)
            well = False
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            print(f"wrote {relative}")
    return well


def main() -> int:
    parser = argparse.ArgumentParser(prog="regmap", description=__doc__)
    parser.add_argument(
        "blocks",
        nargs="*",
        metavar="BLOCK|FILE.rdl",
        help="one of pqvp's blocks, or a map of your own, whose files go beside it; default: all",
    )
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2])
    options = parser.parse_args()

    known = sources(options.root)
    blocks = []
    outputs: Outputs = {}
    for name in options.blocks or known:
        if name not in known and not name.endswith(".rdl"):
            parser.error(f"there is no rtl/{name}/{name}.rdl; the blocks are {', '.join(known)}")
        path = known.get(name, Path(name).resolve())
        try:
            block = read_block(options.root, path)
        except (MapError, RDLCompileError, OSError, UnicodeError) as error:
            print(f"{path}: {error}", file=sys.stderr)
            return 2
        blocks.append(block)
        outputs |= block_outputs(block) if name in known else user_outputs(block, path.parent)

    if not options.blocks:
        outputs[Path("docs/registers/README.md")] = index_page(blocks)
    return 0 if update(options.root, outputs, check=options.check) else 1


if __name__ == "__main__":
    sys.exit(main())
