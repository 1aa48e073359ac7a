import os
import socket
import subprocess
from contextlib import contextmanager

from support import PUPPET


@contextmanager
def waiting_pqvp(choice):
    command = ["pqvp", "run", PUPPET, "--uart", choice, "--timeout=120"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield process.stderr.readline().split()[-1].decode()
            assert process.wait(60) == 7
            assert process.stdout.read() == b""
        finally:
            process.kill()


def test_one_client_after_another_talks_over_the_socket():
    with waiting_pqvp("0") as place:
        host, port = place.split(":")
        assert host == "127.0.0.1"
        for typed in (b"g", b"gf"):
            with socket.create_connection((host, int(port)), timeout=60) as client:
                client.sendall(typed)
                client.shutdown(socket.SHUT_WR)
                assert client.makefile("rb").readline().startswith(b"sum=")


def test_the_terminal_is_raw_and_outlasts_a_client():
    with waiting_pqvp("pty") as path:
        for typed in (b"\x03g", b"gf"):
            with os.fdopen(os.open(path, os.O_RDWR | os.O_NOCTTY), "r+b", buffering=0) as terminal:
                terminal.write(typed)
                line = terminal.readline()
                assert line.startswith(b"sum=") and line[4:-1].isdigit()


def test_a_verdict_has_a_line_of_its_own_on_a_terminal_and_a_pipe_gets_no_more():
    command = ["pqvp", "run", PUPPET.parents[1] / "run/htif.elf", "--", "write"]
    ours, theirs = os.openpty()
    with os.fdopen(ours, "rb") as screen, os.fdopen(theirs, "wb") as terminal:
        subprocess.run(command, stdout=terminal, stderr=terminal)
        assert screen.readline() == b"hello\r\n"
    assert subprocess.run(command, capture_output=True).stdout == b"hello"


def test_another_choice_is_refused():
    for choice in ("serial", "70000"):
        done = subprocess.run(["pqvp", "run", PUPPET, "--uart", choice], capture_output=True)
        assert done.returncode == 125 and b"--uart" in done.stderr
