"""An activity's timers on screen: its clock, and the prompts that move on by themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask

MOVES_ON_SECONDS = {Ask.CHEER: 0.55, Ask.WATCH: 0.9}
_TICK_SECONDS = 0.1
_LAST_KEYS_SECONDS = 0.05
_HUSH_SECONDS = 1.0
_READING_SECONDS = 1.0


@dataclass
class ActivityTimers:
    """Moves an activity on when a wait is over or its time is up."""

    activity: Activity
    later: Callable[[float, Callable[[], object]], None]
    is_ready: Callable[[], bool]
    """Whether the screen is in view, and nobody is speaking."""
    redraw: Callable[[], None]
    move_on: Callable[[], None]
    time_up: Callable[[], None]
    _hushed_until: float = float("-inf")
    _offered_at: float = float("-inf")
    _waiting_on: object = None
    _ticking: bool = False

    def start(self) -> None:
        """Set whichever timers the prompt needs and lacks."""
        position = self._position
        if (seconds := MOVES_ON_SECONDS.get(position[1])) and self._waiting_on != position:
            self._waiting_on = position
            self.later(
                self.activity.prompt.wait_seconds or seconds, partial(self._move_on, position)
            )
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
        """Redraw the clock. Past the deadline, first let keys typed before it come through."""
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
            self._end_turn(self.activity.household.clock.monotonic())

    def _end_turn(self, at: float) -> None:
        self._hushed_until = at + _HUSH_SECONDS
        self.time_up()

    def note_an_offer(self) -> None:
        """Something that may be passed up has just come on screen."""
        self._offered_at = self.activity.household.clock.monotonic()

    @property
    def is_too_soon_to_pass(self) -> bool:
        """A second tap must not give up a steal or a reroll before the dice have been read."""
        return self.activity.household.clock.moment() < self._offered_at + _READING_SECONDS

    def is_too_late(self, at: float, char: str = "", *, is_urgent: bool = False) -> bool:
        """Whether to drop an input: it came after the deadline, or so soon after that whoever
        is typing has not yet seen that the time is up."""
        with self.activity.household.clock.input_from(at):
            late = self.activity.late
        if late:
            self._end_turn(at)
            return True
        has_run_out = self._hushed_until > float("-inf")
        asks = self.activity.prompt.ask in (Ask.LINE, Ask.MARKS)
        typing_on = has_run_out and char.isdecimal() and not asks
        hushed = typing_on or (at < self._hushed_until and not is_urgent)
        if hushed and char:
            self._hushed_until = at + _HUSH_SECONDS
        return hushed
