"""The app: who is playing, which screen is up, and every key delivered in the order typed."""

import asyncio
import gc
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual import events

from exercises.errors import Refused
from exercises.questions import Question
from tutor.activities import settings
from tutor.activities.household import Household
from tutor.learner.names import GUEST, Learner
from tutor.store.format import Damaged, StoreError
from tutor.store.log import Track
from tutor.ui import terminal
from tutor.ui.inputs import Echoes, InputQueue
from tutor.ui.screens.frame import Frame, Press
from tutor.ui.theme import THEMES, theme_for

if TYPE_CHECKING:
    from exercises.challenges import Challenge
    from tutor.activities.play.setup import Setup
    from tutor.activities.practice import Practice
    from tutor.store.games import SavedGame

Opening = Callable[["DiceTutor"], None] | None
"""Where to go once it is known who is playing. By default, home."""

_KEYPAD = {
    "subtract": "-",
    "add": "+",
    "multiply": "*",
    "decimal": ".",
    "separator": ",",
    "equal": "=",
    "shift+space": " ",
}
_SAME_AS = {f"shift+{key}": key for key in ("backspace", "enter", "delete", "left", "right")}
_WARM_UP_SECONDS, _LOOK_AROUND_SECONDS = 0.1, 1.0


class DiceTutor(terminal.QuietApp):
    """Screens are imported when they are first shown, which keeps the start quick."""

    TITLE = "Dice Tutor"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, household: Household, learner: Learner | None = None, opening: Opening = None
    ) -> None:
        super().__init__()
        self.household = household
        self.practice_set: Practice | None = None
        """A set that was left with Esc, and can be gone on with."""
        learner = learner or household.only_learner()
        self._learner_id = learner.id if learner else None
        self._opening = opening
        self._current: Frame | None = None
        """The screen that is up, under any help that covers it."""
        self.inputs, self.echoes = InputQueue(self.later), Echoes()
        self.is_behind_a_window = False
        self._today = household.clock.today()
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self._suspend: Callable[[], None] = lambda: None
        self._told_to_end = self._has_left = False
        for theme in THEMES:
            self.register_theme(theme)
        self.wear_theme()

    def launch(self) -> None:
        terminal.read_bad_bytes_leniently()
        try:
            self.run()
        finally:
            self._leave()
        if self.crash:
            raise self.crash

    def end_soon(self) -> None:
        """For a signal handler, which may run at any moment."""
        self._told_to_end = True
        if self._event_loop:
            with suppress(RuntimeError):  # The loop has ended already.
                self._event_loop.call_soon_threadsafe(self.quit)

    def quit(self) -> None:
        """Progress is made safe first, since a terminal that is closing may hold up the rest."""
        self._leave()
        self.exit()

    def _leave(self) -> None:
        if not self._has_left:
            self._has_left = True
            if self._current:
                self._current.leave()
            self._put_away()
            self.household.store.secure()

    def on_mount(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        if not self.is_headless:
            self._suspend = terminal.on_being_suspended(self, lambda: self.frame.looked_away())
        if self._learner_id:
            self.play_as(self.learner)
        else:
            self.pick_learner()
        if self._told_to_end:
            self.quit()

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        self.later(_WARM_UP_SECONDS, self.household.store.warm_up)
        self._look_around()

    def later(self, seconds: float, call: Callable[[], object]) -> None:
        """Call in turn with the keys. Textual's own timers are dropped if they start late."""

        def unless_ended() -> None:
            if not self._has_left and self.is_running:
                call()

        asyncio.get_running_loop().call_later(seconds, self.call_later, unless_ended)

    def _look_around(self) -> None:
        """Notice what no key announces: a sleep, or a new day."""
        self.notice_sleep()
        if self._today != (today := self.household.clock.today()):
            self._today = today
            self.frame.redraw()
        self.later(_LOOK_AROUND_SECONDS, self._look_around)

    def notice_sleep(self) -> None:
        if asleep_at := self.household.clock.take_sleep():
            with self.household.clock.input_from(asleep_at):
                self.frame.looked_away()

    async def on_event(self, event: events.Event) -> None:
        """Keys skip the widgets' queues, where a burst could reach a screen that has gone."""
        if isinstance(event, events.AppBlur | events.AppFocus) and self._current:
            self.is_behind_a_window = isinstance(event, events.AppBlur)
            if self.is_behind_a_window and not self._has_left:
                self.frame.looked_away()
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        age = events.Event().time - event.time
        at = self.household.clock.monotonic() - age
        if isinstance(event, events.Paste):
            self.inputs.add(partial(self._paste, event.text, at))
        elif event.key in ("ctrl+c", "ctrl+q"):
            self.quit()
        elif event.key == "ctrl+z":
            self._suspend()
        else:
            char = _KEYPAD.get(event.key) or (event.character if event.is_printable else None)
            key = char.lower() if char else _SAME_AS.get(event.key, event.key)
            self.inputs.add(partial(self._press, Press(key, char or "", at)))

    def _is_listening(self) -> bool:
        """Input shows that someone is here, but what came before it is dealt with first."""
        self.is_behind_a_window = False
        if not self._has_left:
            self.notice_sleep()
        return not self._has_left

    def _press(self, press: Press) -> None:
        if self._is_listening() and not self.echoes.is_echo(press.key, press.at):
            self.frame.press(press)

    def _paste(self, text: str, at: float) -> None:
        if self._is_listening():
            self.frame.paste(text, at)

    def takes_click(self, place: tuple[int, int]) -> bool:
        """A click cannot wait its turn, since what it was aimed at may be gone by then."""
        now = self.household.clock.monotonic()
        return self._is_listening() and not (self.echoes.is_echo(place, now) or self.inputs.is_held)

    @property
    def frame(self) -> Frame:
        assert isinstance(self.screen, Frame)
        return self.screen

    @property
    def has_learner(self) -> bool:
        return self._learner_id is not None

    @property
    def learner(self) -> Learner:
        return self.household.store.learner(self._learner_id or GUEST.id)

    @property
    def animates(self) -> bool:
        return self.animation_level != "none" and settings.ANIMATION.of(self.learner)

    def wear_theme(self) -> None:
        chosen = settings.THEME.of(self.learner)
        self.theme = theme_for(chosen, self.console.color_system, no_color=self.no_color)

    def go(self, screen: Frame) -> None:
        before, self._current = self._current, screen
        if before:
            before.leave()
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def _put_away(self) -> None:
        if self.practice_set:
            self.practice_set.leave()
            self.practice_set = None

    def when_known(self, learners: Sequence[Learner], then: Callable[[], None]) -> None:
        """Go on once each learner's mastery is at hand, showing any long wait for that."""

        def catch_up(track: Track | None = None) -> None:
            for learner in learners:
                self.household.catch_up(learner, track)

        if any(map(self.household.needs_long_read, learners)):
            from tutor.ui.screens.waiting import Waiting

            self.go(Waiting(self, "What a lot of practice! I am reading it all.", catch_up, then))
        else:
            catch_up()
            then()

    def play_as(self, learner: Learner, *, is_new: bool = False) -> None:
        def begin() -> None:
            if learner.id != self._learner_id:
                self._put_away()
            self._learner_id = learner.id
            self.wear_theme()
            opening, self._opening = self._opening, None
            (opening or (DiceTutor.practice if is_new else DiceTutor.home))(self)

        self.when_known([learner], begin)

    def forget_learner(self, learner: Learner) -> None:
        if learner.id == self._learner_id:
            self._learner_id = self.practice_set = None

    def home(self) -> None:
        from tutor.ui.screens.home import Home

        try:
            self.when_known([self.learner], lambda: self.go(Home(self)))
        except Damaged:
            raise
        except StoreError:
            # A correction can wait for the next time. What is in memory will do.
            self.go(Home(self))
        for learner in self.household.stale_reports():
            self.run_worker(partial(self._refresh_report, learner), thread=True)

    def _refresh_report(self, learner: Learner) -> None:
        from tutor.reports.formats import refresh_report

        household = self.household
        try:
            refresh_report(household.store, learner, household.clock.today(), household.documents())
        except (Refused, StoreError):
            # It is tried again when the app ends, where a failure is reported.
            household.changed.add(learner.id)

    def pick_learner(self) -> None:
        from tutor.ui.screens.learners import NewLearner, Picker

        self.household.store.refresh()
        self.go(Picker(self) if self.household.store.learners else NewLearner(self))

    def practice(self, skills: Sequence[str] = (), count: int | None = None) -> None:
        """Start a new set. A learner with no history is first asked where to start."""
        from tutor.activities.practice import Practice
        from tutor.ui.screens.practice import StartingPoint

        learner = self.learner
        if learner.grade is None and not skills and not self.household.mastery(learner).total.asked:
            self.go(StartingPoint(self, lambda: self.practice(skills, count)))
            return
        self._put_away()
        self.show_practice(Practice(self.household, learner, skills, count))

    def practice_these(self, questions: Sequence[Question]) -> None:
        from tutor.activities.practice import Practice

        self._put_away()
        self.show_practice(Practice(self.household, self.learner, questions=questions))

    def show_practice(self, practice: "Practice") -> None:
        from tutor.ui.screens.practice import PracticeScreen

        self.practice_set = practice
        self.go(PracticeScreen(self, practice))

    def drill(self, challenge: "Challenge", clock: str | None = None) -> None:
        from tutor.activities.drills import choices
        from tutor.ui.screens.drills import drill_screen

        self.go(drill_screen(self, choices.start(self.household, self.learner, challenge, clock)))

    def play(self, setup: "Setup") -> None:
        from tutor.activities.play import lobby
        from tutor.ui.screens.game import GameScreen

        self.when_known(
            [seat.learner for seat in setup.seats],
            lambda: self.go(GameScreen(self, lobby.start(self.household, setup))),
        )

    def continue_game(self, saved: "SavedGame") -> None:
        from tutor.activities.drills.match import Match
        from tutor.activities.play import lobby
        from tutor.ui.screens.drills import MatchScreen
        from tutor.ui.screens.game import GameScreen

        def resume() -> None:
            try:
                table = lobby.resume(self.household, saved)
            except Refused as refusal:
                self.household.store.notice(str(refusal))
                self.home()
                return
            self.go((MatchScreen if isinstance(table, Match) else GameScreen)(self, table))

        learners = map(self.household.store.learner, saved.learner_ids.values())
        self.when_known(list(learners), resume)
