"""The real command in a real pseudo-terminal, read through a terminal emulator."""

import os
import time
from pathlib import Path

import pexpect
import pyte

from tests.helpers import COMMAND

PATIENCE_SECONDS = 30


class Terminal:
    def __init__(self, *arguments, size=(80, 24), command=COMMAND, **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        base = {key: it for key, it in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.child = pexpect.spawn(
            command[0],
            [*command[1:], *map(str, arguments)],
            dimensions=size[::-1],
            env=base | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, seconds=0.02):
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return
        except pexpect.EOF:
            time.sleep(seconds)
            return
        self.feed(data)

    def feed(self, data):
        self.raw += data
        # The emulator does not know the keyboard protocol's codes, and would print them.
        self._stream.feed(data.replace(b"\x1b[<u", b"").replace(b"\x1b[>25u", b""))

    def wait(self, condition):
        """Wait for some text, or for a function of the screen's text to be true."""
        met = condition if callable(condition) else lambda text: condition in text
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := met(self.text)):
            assert time.monotonic() < deadline, f"never saw {condition!r} in:\n{self.text}"
            self.read()
        return result

    def idle(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.read(min(left, 0.02))

    def type(self, keys):
        os.write(self.child.child_fd, keys if isinstance(keys, bytes) else keys.encode())

    def interrupt(self):
        """Press Ctrl+C once the app is waiting for input, as it would be for any person.

        Python's `input` overlooks a signal that comes between its prompt and its wait.
        """
        status = Path(f"/proc/{self.child.pid}/status")
        self.wait(lambda _: not status.exists() or "(sleeping)" in status.read_text())
        self.type("\x03")

    def ended(self):
        """The exit code."""
        self.wait(lambda _: not self.child.isalive())
        self.idle(0.05)
        return self.child.exitstatus
