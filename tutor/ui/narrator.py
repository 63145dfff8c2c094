"""Reads a screen's words aloud, and knows when it is speaking."""

from collections.abc import Callable, Sequence

from tutor.voice.voices import Voice


class Narrator:
    """One thing is said at a time."""

    def __init__(self, voice: Voice, in_turn: Callable[[Callable[[], None]], object]) -> None:
        """`in_turn` makes a call from the app's own thread."""
        self.voice, self._in_turn = voice, in_turn
        self._then: list[Callable[[], object]] = []

    @property
    def is_speaking(self) -> bool:
        return bool(self._then)

    def say(self, sentences: Sequence[str], then: Callable[[], object] = bool) -> None:
        """`then` is called when the voice stops, whether it has finished or is hushed."""
        from tutor.voice.words import spoken, stopped

        def done() -> None:
            if self._then is this_turn:
                self.hush()

        if self.voice.exists and (words := spoken(" ".join(map(stopped, sentences)))):
            this_turn = self._then = [then]
            self.voice.say(words, lambda: self._in_turn(done))

    def hush(self, *, go_on: bool = True) -> None:
        waiting, self._then = self._then, []
        for then in waiting:
            self.voice.hush()
            if go_on:
                then()
