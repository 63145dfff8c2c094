"""The computer's own voice. Words reach it on standard input, never inside a command."""

import shutil
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

_ON_WINDOWS = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; "
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"
)
_CALLS: dict[str, Sequence[str]] = {
    "darwin": ("say", "-f", "-"),
    "win32": ("powershell", "-NoProfile", "-NonInteractive", "-Command", _ON_WINDOWS),
}
_ESPEAK = ("espeak-ng", "--stdin", "-v", "en-us", "-s", "150")
_LOOK_SECONDS = 0.02


class Voice:
    """No voice at all, and the base of those that speak."""

    exists = False
    how_to_get = "To hear a voice, install espeak-ng, as with: sudo apt install espeak-ng"

    def say(self, words: str, done: Callable[[], object]) -> None:
        """Returns at once. Unless it is hushed first, `done` is called, from any thread."""

    def hush(self) -> None:
        """Stop speaking."""


class SystemVoice(Voice):
    """`say` on macOS, System.Speech on Windows, and else espeak-ng."""

    def __init__(self, call: Sequence[str] = _CALLS.get(sys.platform, _ESPEAK)) -> None:
        self._call, self._hushed = call, threading.Event()

    @cached_property
    def exists(self) -> bool:  # type: ignore[override]
        return bool(shutil.which(self._call[0]))

    def say(self, words: str, done: Callable[[], object]) -> None:
        self.hush()
        self._hushed = threading.Event()
        threading.Thread(target=self._speak, args=(words, self._hushed, done)).start()

    def hush(self) -> None:
        self._hushed.set()

    def _speak(self, words: str, hushed: threading.Event, done: Callable[[], object]) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        with (
            suppress(OSError),
            Popen(self._call, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL) as speaker,
        ):
            assert speaker.stdin
            speaker.stdin.write(words.encode(errors="ignore"))
            speaker.stdin.close()
            while speaker.poll() is None and not hushed.wait(_LOOK_SECONDS):
                pass
            speaker.kill()
        if not hushed.is_set():
            done()
