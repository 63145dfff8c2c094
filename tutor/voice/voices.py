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
_COMMANDS: dict[str, Sequence[str]] = {
    "darwin": ("say", "-f", "-"),
    "win32": ("powershell", "-NoProfile", "-NonInteractive", "-Command", _ON_WINDOWS),
}
_ESPEAK = ("espeak-ng", "--stdin", "-v", "en-us", "-s", "150")
_POLL_SECONDS = 0.02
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
        """Start speaking, and return at once.

        Unless the voice is hushed first, `done` is called at the end, from any thread.
        """

    def hush(self) -> None:
        """Stop speaking."""

    def take_trouble(self) -> str:
        """A sentence to show if the voice has failed, or "". The sentence is given only once."""
        return ""


class SystemVoice(Voice):
    """Speaks with `say` on macOS, System.Speech on Windows, and espeak-ng elsewhere."""

    def __init__(self, command: Sequence[str] = _COMMANDS.get(sys.platform, _ESPEAK)) -> None:
        self._command = command
        self._hushed = threading.Event()
        self._has_failed = False
        self._has_reported_failure = False

    @cached_property
    def exists(self) -> bool:  # type: ignore[override]
        return bool(shutil.which(self._command[0]))

    def say(self, words: str, done: Callable[[], object]) -> None:
        self.hush()
        self._hushed = threading.Event()
        thread = threading.Thread(target=self._speak, args=(words, self._hushed, done))
        thread.start()

    def hush(self) -> None:
        self._hushed.set()

    def take_trouble(self) -> str:
        if not self._has_failed or self._has_reported_failure:
            return ""
        self._has_reported_failure = True
        what_to_check = _WHAT_TO_CHECK.get(sys.platform, _CHECK_ESPEAK)
        return f"{_FAILED} {what_to_check}"

    def _speak(self, words: str, hushed: threading.Event, done: Callable[[], object]) -> None:
        try:
            has_worked = self._run(words, hushed)
        except OSError:
            has_worked = False
        if hushed.is_set():
            return
        if not has_worked:
            self._has_failed = True
        done()

    def _run(self, words: str, hushed: threading.Event) -> bool:
        """Run the command until it ends or is hushed, and return whether it worked."""
        from subprocess import DEVNULL, PIPE, Popen
        from tempfile import TemporaryFile

        with TemporaryFile() as error_output:
            with Popen(self._command, stdin=PIPE, stdout=DEVNULL, stderr=error_output) as speaker:
                assert speaker.stdin
                speaker.stdin.write(words.encode(errors="ignore"))
                speaker.stdin.close()
                while speaker.poll() is None and not hushed.wait(_POLL_SECONDS):
                    pass
                speaker.kill()
            # With no sound device, espeak-ng prints an error but still exits with 0.
            error_output.seek(0)
            has_an_error = any(line.startswith(b"error") for line in error_output)
        return speaker.returncode == 0 and not has_an_error
