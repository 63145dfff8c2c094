"""Reads a screen's words aloud, and knows when it is speaking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tutor.voice.voices import Voice

_Call = Callable[[], object]
_SECONDS_TO_BEGIN = 5
_SLOWEST_LETTERS_A_SECOND = 6


@dataclass
class _Speech:
    """Something that is being said."""

    on_end: _Call


class Narrator:
    """One thing is said at a time."""

    def __init__(
        self,
        voice: Voice,
        in_turn: Callable[[_Call], object],
        later: Callable[[float, _Call], None],
    ) -> None:
        """The voice ends in another thread, so `in_turn` hands a call to the app's own."""
        self.voice = voice
        self._in_turn = in_turn
        self._later = later
        self._speech: _Speech | None = None

    @property
    def is_speaking(self) -> bool:
        return self._speech is not None

    def say(self, sentences: Sequence[str], on_end: _Call) -> None:
        """`on_end` is called when the voice has finished, is hushed, or has taken far too long."""
        from tutor.voice.words import speech

        words = speech(sentences) if self.voice.exists else ""
        if not words:
            return
        self._speech = _Speech(on_end)
        end = partial(self._end, self._speech)
        self.voice.say(words, partial(self._in_turn, end))
        longest_seconds = _SECONDS_TO_BEGIN + len(words) / _SLOWEST_LETTERS_A_SECOND
        self._later(longest_seconds, end)

    def _end(self, speech: _Speech) -> None:
        """End this speech, unless it has ended already or another has taken its place."""
        if speech is self._speech:
            self.hush()

    def hush(self, *, go_on: bool = True) -> None:
        """Stop the voice. With `go_on`, call whatever was waiting for it to end."""
        speech = self._speech
        self._speech = None
        if speech:
            self.voice.hush()
            if go_on:
                speech.on_end()
