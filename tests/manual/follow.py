"""Usage: follow.py PAGE

Does in the current folder what a page of the manual tells its reader to do, and fails where a
command's status or output is not as the page shows it. docs/testing.md has the notation.
"""

import re
import shlex
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(
    r"(?:`(?P<file>[\w/-]*\.[\w./-]+)`:\n\n)?^```(?P<language>\w*)\n(?P<text>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(
    r"^\$ (?P<command>(?:.*\\\n)*.*)\n"
    r"(?P<shown>(?:(?!\$ ).*\n)*)"
    r"(?:\$ echo \$\?\n(?P<status>\d+)\n)?",
    re.MULTILINE,
)
FIGURE = r"\b\d+(?:[,.]\d+)*"
MANUALS_GCC = "12"
MANUALS_PORT = "3333"


class Mistake(Exception):
    pass


def has_manuals_compiler():
    """Another one makes other code, and so other cycles."""
    version = subprocess.check_output(["riscv64-unknown-elf-gcc", "-dumpversion"], text=True)
    return version.strip().split(".")[0] == MANUALS_GCC


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


def fits(shown, output, exact_figures):
    def lines(text):
        if not exact_figures:
            text = re.sub(FIGURE, "0", text)
        return [" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip()]

    pattern = "".join(
        r"(?:.*\n)*" if line == "...\n" else ".*".join(map(re.escape, line.split("...")))
        for line in lines(shown)
    )
    return re.fullmatch(pattern, "".join(lines(output))) is not None


def patched(old, diff):
    lines = diff.splitlines(keepends=True)
    before, after = (
        "".join(line[1:] or "\n" for line in lines if not line.startswith(other)) for other in "+-"
    )
    if old.count(before) != 1:
        raise Mistake(f"the file has these lines {old.count(before)} times:\n{before}")
    return old.replace(before, after)


class Terminal:
    """One shell for a whole page, so that folders, variables and background jobs last."""

    def __init__(self, shell):
        self.shell = shell
        self.exact_figures = has_manuals_compiler()
        self.commands = 0
        self.run("trap 'kill $(jobs -p) 2>/dev/null' EXIT")
        self.run("export PYTHONUNBUFFERED=1")  # Lines then come in the order of a real terminal.

    def run(self, command):
        with tempfile.NamedTemporaryFile("r") as output:
            redirections = f"</dev/null >>{shlex.quote(output.name)} 2>&1"
            line = f"eval {shlex.quote(command)} {redirections}; echo $?"
            print(line, file=self.shell.stdin, flush=True)
            return int(self.shell.stdout.readline()), output.read()

    def folder(self):
        return Path(self.run("pwd")[1].removesuffix("\n"))

    def check(self, session):
        if not session.startswith("$ "):
            raise Mistake("the block does not start with a command")
        for step in COMMAND.finditer(session):
            command, shown = step["command"], step["shown"]
            status, output = self.run(command)
            self.commands += 1
            if status != int(step["status"] or 0):
                raise Mistake(f"`{command}` ends with status {status}:\n{output}")
            if shown and not fits(shown, output, self.exact_figures):
                raise Mistake(f"the page shows\n{shown}but `{command}` prints\n{output}")


def follow(page, terminal):
    text = re.sub(rf"\b{MANUALS_PORT}\b", free_port(), page.read_text())
    for block in BLOCK.finditer(text):
        try:
            if block["language"] == "console":
                terminal.check(block["text"])
            elif block["file"]:
                file = terminal.folder() / block["file"]
                is_diff = block["language"] == "diff"
                file.write_text(
                    patched(file.read_text(), block["text"]) if is_diff else block["text"]
                )
        except Mistake as mistake:
            line = text.count("\n", 0, block.start("text"))
            sys.exit(f"{page}:{line}: {mistake}")
    if terminal.commands == 0:
        sys.exit(f"{page} has no command")
    figures = "" if terminal.exact_figures else f", but for figures, which need GCC {MANUALS_GCC}"
    print(f"{page}: {terminal.commands} commands do as shown{figures}")


if __name__ == "__main__":
    with subprocess.Popen("bash", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bash:
        follow(Path(sys.argv[1]), Terminal(bash))
