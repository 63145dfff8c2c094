"""The computer's own voice. Words reach it on standard input, never inside a command."""

import shutil
import sys
import threading
from collections.abc import Callable, Sequence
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
_FAILED = "The voice did not work."
_WHAT_TO_CHECK = {
    "darwin": "Check Spoken Content, in System Settings.",
    "win32": "Check Speech, in Settings. A school's computer may not allow it.",
}
_CHECK_ESPEAK = "Check the speakers, and try: espeak-ng hello"


class Voice:
    """No voice at all, and the base of those that speak."""

    exists = False
    how_to_get = "To hear a voice, install espeak-ng, as with: sudo apt install espeak-ng"

    def say(self, words: str, done: Callable[[], object]) -> None:
        """Returns at once. Unless it is hushed first, `done` is called, from any thread."""

    def hush(self) -> None:
        """Stop speaking."""

    def take_trouble(self) -> str:
        """A sentence, just once, if the voice has been seen to fail."""
        return ""


class SystemVoice(Voice):
    """`say` on macOS, System.Speech on Windows, and else espeak-ng."""

    def __init__(self, call: Sequence[str] = _CALLS.get(sys.platform, _ESPEAK)) -> None:
        self._call = call
        self._hushed = threading.Event()
        self._has_failed = False
        self._has_said_so = False

    @cached_property
    def exists(self) -> bool:  # type: ignore[override]
        return bool(shutil.which(self._call[0]))

    def say(self, words: str, done: Callable[[], object]) -> None:
        self.hush()
        self._hushed = threading.Event()
        threading.Thread(target=self._speak, args=(words, self._hushed, done)).start()

    def hush(self) -> None:
        self._hushed.set()

    def take_trouble(self) -> str:
        if not self._has_failed or self._has_said_so:
            return ""
        self._has_said_so = True
        return f"{_FAILED} {_WHAT_TO_CHECK.get(sys.platform, _CHECK_ESPEAK)}"

    def _speak(self, words: str, hushed: threading.Event, done: Callable[[], object]) -> None:
        try:
            has_worked = self._run(words, hushed)
        except OSError:
            has_worked = False
        if not hushed.is_set():
            self._has_failed |= not has_worked
            done()

    def _run(self, words: str, hushed: threading.Event) -> bool:
        """With no sound device espeak-ng still ends well, but it prints an error."""
        from subprocess import DEVNULL, PIPE, Popen
        from tempfile import TemporaryFile

        with TemporaryFile() as complaints:
            with Popen(self._call, stdin=PIPE, stdout=DEVNULL, stderr=complaints) as speaker:
                assert speaker.stdin
                speaker.stdin.write(words.encode(errors="ignore"))
                speaker.stdin.close()
                while speaker.poll() is None and not hushed.wait(_LOOK_SECONDS):
                    pass
                speaker.kill()
            complaints.seek(0)
            has_an_error = any(line.startswith(b"error") for line in complaints)
        return speaker.returncode == 0 and not has_an_error
