"""An activity's timers on screen: its clock, and the prompts that move on by themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutor.activities.activity import Activity
from tutor.activities.prompt import Ask

MOVES_ON_SECONDS = {Ask.CHEER: 0.55, Ask.WATCH: 0.9}
_TICK_SECONDS = 0.1
_LAST_KEYS_SECONDS = 0.05


@dataclass
class Pacer:
    activity: Activity
    later: Callable[[float, Callable[[], object]], None]
    is_ready: Callable[[], bool]
    """Whether the screen is in view, with no input still waiting."""
    redraw: Callable[[], None]
    move_on: Callable[[], None]
    time_up: Callable[[], None]
    _waiting_on: object = None
    _ticking: bool = False

    def start(self) -> None:
        """Set whichever timers the prompt needs and lacks."""
        position = self._position
        if (seconds := MOVES_ON_SECONDS.get(position[1])) and self._waiting_on != position:
            self._waiting_on = position
            self.later(seconds, partial(self._move_on, position))
        if self.activity.countdown and not self._ticking:
            self._ticking = True
            self.later(_TICK_SECONDS, self._tick)

    @property
    def _position(self) -> tuple[int, Ask]:
        return self.activity.moves, self.activity.prompt.ask

    def _move_on(self, position: object) -> None:
        if self._waiting_on is position:
            self._waiting_on = None
            if self.is_ready() and position == self._position:
                self.move_on()

    def _tick(self) -> None:
        """Ticks only redraw. The deadline decides, once keys that beat it have come through."""
        self._ticking = False
        if not self.is_ready():
            return
        if self.activity.late:
            self.later(_LAST_KEYS_SECONDS, self._expire)
        else:
            self.activity.keep_time()
            self.redraw()
            self.start()

    def _expire(self) -> None:
        if self.is_ready() and self.activity.late:
            self.time_up()
