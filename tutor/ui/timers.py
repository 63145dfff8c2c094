"""An activity's timers on screen: its clock, and the prompts that move on by themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutor.activities.core.activity import Activity
from tutor.activities.core.deadline import Deadline
from tutor.activities.core.prompt import Ask

_TICK_SECONDS = 0.1
_LAST_KEYS_SECONDS = 0.05


@dataclass
class ActivityTimers:
    """Moves an activity on when a wait is over or its time is up."""

    activity: Activity
    later: Callable[[float, Callable[[], object]], None]
    is_ready: Callable[[], bool]
    """Whether the screen is in view, and nobody is speaking."""
    redraw: Callable[[], None]
    move_on: Callable[[], None]
    deadline: Deadline
    _waiting_on: object = None
    """The position that a timer is set to move on from."""
    _ticking: bool = False

    def start(self) -> None:
        """Set any timer that the prompt needs, unless it is set already."""
        position = self._position
        seconds = self.activity.prompt.moves_on_seconds
        if seconds and self._waiting_on != position:
            self._waiting_on = position
            self.later(seconds, partial(self._move_on, position))
        if self.activity.countdown and not self._ticking:
            self._ticking = True
            self.later(_TICK_SECONDS, self._tick)

    @property
    def _position(self) -> tuple[int, Ask]:
        """Where the activity is. It tells one prompt from the next."""
        return self.activity.moves, self.activity.prompt.ask

    def _move_on(self, position: object) -> None:
        """A wait is over. Move on, unless a newer timer was set or the activity has moved."""
        if self._waiting_on is not position:
            return
        self._waiting_on = None
        if self.is_ready() and position == self._position:
            self.move_on()

    def _tick(self) -> None:
        """Redraw the clock. Past the deadline, first let keys typed before it come through."""
        self._ticking = False
        if not self.is_ready():
            return
        if self.activity.is_late:
            self.later(_LAST_KEYS_SECONDS, self._expire)
        else:
            self.activity.save_clock()
            self.redraw()
            self.start()

    def _expire(self) -> None:
        if self.is_ready() and self.activity.is_late:
            self.deadline.end_turn(self.activity.household.clock.monotonic())
