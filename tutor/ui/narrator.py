"""Reads a screen's words aloud, and knows when it is speaking."""

from collections.abc import Callable, Sequence

from tutor.voice.voices import Voice

_Call = Callable[[], object]
_SECONDS_TO_BEGIN = 5
_SLOWEST_LETTERS_A_SECOND = 6


class Narrator:
    """One thing is said at a time."""

    def __init__(
        self,
        voice: Voice,
        in_turn: Callable[[_Call], object],
        later: Callable[[float, _Call], None],
    ) -> None:
        """`in_turn` makes a call from the app's own thread."""
        self.voice = voice
        self._in_turn = in_turn
        self._later = later
        self._then: list[_Call] = []

    @property
    def is_speaking(self) -> bool:
        return bool(self._then)

    def say(self, sentences: Sequence[str], then: _Call = bool) -> None:
        """`then` is called when the voice has finished, is hushed, or has taken far too long."""
        from tutor.voice.words import speech

        def done() -> None:
            if self._then is this_turn:
                self.hush()

        if self.voice.exists and (words := speech(sentences)):
            this_turn = self._then = [then]
            self.voice.say(words, lambda: self._in_turn(done))
            self._later(_SECONDS_TO_BEGIN + len(words) / _SLOWEST_LETTERS_A_SECOND, done)

    def hush(self, *, go_on: bool = True) -> None:
        waiting = self._then
        self._then = []
        for then in waiting:
            self.voice.hush()
            if go_on:
                then()
