"""One player's side of a table. To a front end it is an activity like any other."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from exercises.answers import says_none
from exercises.coach import CoachAdvice
from tutor.activities.core.activity import Activity, Corner
from tutor.activities.core.prompt import Ask, Countdown, Prompt
from tutor.activities.core.scores import Scoreboard
from tutor.activities.games.session import GameSession
from tutor.activities.together import seat_prompts
from tutor.activities.together.presence import Presence
from tutor.activities.together.table import SharedTable
from tutor.household.household import Household

Session = GameSession[Any]


class Seated(Activity):
    """Passes on a player's calls, if their seat may make them and their page is up to date."""

    def __init__(
        self, household: Household, table: SharedTable, place: int, presence: Presence
    ) -> None:
        super().__init__(household)
        self.table = table
        self.place = place
        self.sitting = table.session.sitting
        self.learners = [table.scene.seats[place].learner]
        self._presence = presence
        self._scene = table.scene
        """The scene on this player's page. It catches up at each `follow`, and after each act."""
        self._timed_to = household.clock.monotonic()
        """The moment up to which this device's time has been given to the table, or discarded."""
        self._is_covered = False
        """Whether something else, such as help, is on this player's screen."""
        self._catch_up()

    # Showing

    @property
    def title(self) -> str:
        return self._scene.title

    @property
    def help_page(self) -> str:
        return self.table.session.help_page

    @property
    def corner(self) -> Corner:
        return self._scene.corner

    @property
    def scoreboard(self) -> Scoreboard:
        return self._scene.scoreboard

    @property
    def farewell(self) -> str:
        return ""

    @property
    def prompt(self) -> Prompt:
        return self._prompt

    @property
    def marking(self) -> object:
        return self._scene.task

    def data_changed(self) -> None:
        self._catch_up()
        if self._is_covered:
            self.doubt_time()  # Their turn may have come while they could not see it.

    def _catch_up(self) -> None:
        """Take the table's latest scene and notes. Time spent on an earlier step is discarded."""
        scene = self.table.scene
        if scene.step != self._scene.step:
            self._timed_to = self.household.clock.monotonic()
        self._scene = scene
        self.moves = scene.step
        self.rolls = scene.rolls
        self._prompt = self._own_prompt()
        self.tell(self.table.take_notes(self.place))

    def _own_prompt(self) -> Prompt:
        """Return the game's own prompt if this player is asked, and otherwise one for waiting."""
        scene = self._scene
        if self.table.is_broken or scene.prompt.ask is Ask.OVER:
            return Prompt(ask=Ask.OVER)
        if self.table.presences.get(self.place) is not self._presence:
            return seat_prompts.out_of_the_seat(scene, "You are playing on another page.")
        if not self._has_the_seat:
            return seat_prompts.out_of_the_seat(scene, "A robot is playing for you.")
        if self.place in scene.asked:
            return scene.prompt
        if scene.is_open_to_all:
            prompt = seat_prompts.helping(scene)
        else:
            prompt = seat_prompts.watching(scene)
        missing = self.table.missing
        if missing is None:
            return prompt
        return seat_prompts.with_one_missing(prompt, scene.names[missing])

    @property
    def _has_the_seat(self) -> bool:
        """Whether this window has the seat, or is about to have it back from a robot."""
        table = self.table
        is_theirs = table.scene.seats[self.place].is_person or table.wants_back(self.place)
        return is_theirs and table.presences.get(self.place) is self._presence

    # Acting

    @contextmanager
    def _at_the_table(self) -> Iterator[None]:
        """Hold the table for one act, with its clock up to date, and catch up with it afterward."""
        try:
            with self.table.in_hand(self.place, self.household.store.database.patience):
                self._hand_over_time()
                yield
        finally:
            self._catch_up()

    @property
    def _is_in_step(self) -> bool:
        """Whether they have their seat, and their page shows the game as it now is."""
        table = self.table
        return self._has_the_seat and table.scene.step == self._scene.step and not table.is_broken

    @property
    def _is_asked_alone(self) -> bool:
        return self._is_in_step and self._scene.asked == (self.place,)

    def _if_asked(self, act: Callable[[Session], object]) -> None:
        """Act on the session if this player is still asked. Somebody else may have been quicker."""
        with self._at_the_table():
            if self._is_in_step and self.place in self._scene.asked:
                act(self.table.session)

    def answer(self, text: str) -> None:
        """Answer the game. A player who is not asked can only change seats, or help by marking."""
        offered = [choice.key for choice in self._prompt.choices]
        is_the_games_prompt = self._prompt is self._scene.prompt
        if is_the_games_prompt:
            self._if_asked(lambda session: session.answer(text))
        elif text in offered:
            self._change_seats(text)
        elif not says_none(text):
            self.mark(text)

    def _change_seats(self, key: str) -> None:
        """Take this seat back, or let a robot play for the missing player, as the key says."""
        with self._at_the_table():
            missing = self.table.missing
            if key == seat_prompts.SIT_AGAIN.key:
                self.table.sit_down(self.place, self._presence)
            elif self._is_in_step and missing is not None:
                self.table.stand_in(missing)

    def mark(self, text: str) -> list[int]:
        with self._at_the_table():
            may_mark = self.place in self._scene.asked or self._scene.is_open_to_all
            if self._is_in_step and may_mark:
                return self.table.session.mark(text)
            return []

    def go_on(self) -> None:
        self._if_asked(lambda _: self.table.go_on(self.place))

    def unmark(self, number: int | None = None) -> None:
        self._if_asked(lambda session: session.unmark(number))

    def withdraw(self, numbers: list[int]) -> None:
        self._if_asked(lambda session: session.withdraw(numbers))

    def done(self) -> None:
        self._if_asked(lambda session: session.done())

    def hint(self) -> None:
        self._if_asked(lambda session: session.hint())

    def skip(self) -> None:
        self._if_asked(lambda session: session.skip())

    def coach(self) -> Callable[[], CoachAdvice]:
        with self._at_the_table():
            return self.table.session.coach() if self._is_asked_alone else super().coach()

    def leave(self) -> None:
        """Get up from the table. The seat is kept for this player, and so is any work in hand."""
        with self._at_the_table():
            if self._is_asked_alone:
                self.table.session.pause_and_hide()
                self.table.session.leave()
            self.table.get_up(self.place, self._presence)

    # Time

    def _hand_over_time(self) -> None:
        """Move the table's clock on by this device's time, if the question is this player's."""
        now = self.household.clock.monotonic()
        if self._is_asked_alone:
            self.table.clock.advance(now - self._timed_to)
        self._timed_to = now

    def _if_asked_alone(self, act: Callable[[Session], object]) -> None:
        """Act on the clock only if the question is this player's, since nobody else may stop it."""
        if self._is_asked_alone:
            self._if_asked(act)

    @property
    def countdown(self) -> Countdown | None:
        if not (self._scene.is_timed and self._is_asked_alone):
            return None
        with self.table.lock:
            self._hand_over_time()
            return self.table.session.countdown if self._is_asked_alone else None

    def time_up(self, text: str = "") -> None:
        self._if_asked_alone(lambda session: session.time_up(text))

    def save_clock(self) -> None:
        self._if_asked_alone(lambda session: session.save_clock())

    def pause(self) -> None:
        self._if_asked_alone(lambda session: session.pause())

    def doubt_time(self) -> None:
        self._if_asked_alone(lambda session: session.doubt_time())

    def interrupt(self) -> None:
        self._is_covered = True
        self._if_asked_alone(lambda session: session.interrupt())

    def pause_and_hide(self) -> None:
        self._if_asked_alone(lambda session: session.pause_and_hide())

    def resume(self) -> None:
        self._is_covered = False
        self._if_asked_alone(lambda session: session.resume())
