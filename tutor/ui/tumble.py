"""The short tumble of dice that have just been rolled."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from exercises.dice import STANDARD_DICE, Die

_FRAMES = 3
_FRAME_SECONDS = 0.07


class Tumble:
    """The random faces shown while dice come to rest."""

    def __init__(
        self, later: Callable[[float, Callable[[], object]], None], changed: Callable[[], None]
    ) -> None:
        self._later = later
        self._changed = changed
        self._rng = Random()
        """A tumble has its own generator, so that it can never change a seeded roll."""
        self.faces: tuple[str, ...] = ()
        """What the dice show in this frame; nothing once they are at rest."""

    def start(self, dice: Sequence[Die], frames: int = _FRAMES) -> None:
        rolled = STANDARD_DICE.roll((die.kind for die in dice), self._rng)
        self.faces = tuple(die.face for die in rolled)
        self._later(_FRAME_SECONDS, partial(self._next, self.faces, dice, frames - 1))

    def stop(self) -> None:
        if self.faces:
            self.faces = ()
            self._changed()

    def _next(self, shown: tuple[str, ...], dice: Sequence[Die], frames_left: int) -> None:
        """Show the next frame, unless this tumble was stopped or another has begun."""
        if self.faces is not shown:
            return
        if frames_left:
            self.start(dice, frames_left)
            self._changed()
        else:
            self.stop()
