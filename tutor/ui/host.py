"""What every screen can count on: who is playing, the way to other screens, and timers."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.screen import Screen

from tutor.activities.core.note import Note
from tutor.family import settings
from tutor.family.earned import Earned
from tutor.family.household import Household
from tutor.learner.names import GUEST, Learner
from tutor.store.log import Track
from tutor.ui.controls.narrator import Narrator
from tutor.ui.inputs import Echoes, InputQueue
from tutor.ui.routes import Route
from tutor.ui.terminal import QuietApp
from tutor.ui.theme import theme_for
from tutor.voice.voices import Voice

if TYPE_CHECKING:
    from tutor.activities.core.activity import Activity

Opening = Callable[["Host"], None] | None
"""Where to go once it is known who is playing. By default, home."""


class Page(Screen[None]):
    """As much of a screen as the host needs to know."""

    notice: Note | None = None
    """What to say about the last key, such as why it was turned down."""

    def leave(self) -> None:
        """The screen is being replaced, or the app is ending."""

    def looked_away(self) -> None:
        """The app is in the background or behind another window, or the computer is asleep."""

    def looked_back(self) -> None:
        """A browser's tab can be seen again."""


class Host(QuietApp):
    """The app as its screens see it."""

    is_for_touch = False

    def __init__(
        self,
        household: Household,
        learner: Learner | None = None,
        opening: Opening = None,
        voice: Voice | None = None,
    ) -> None:
        super().__init__()
        self.household = household
        self.practice_set: Activity | None = None
        """A set that was left with Esc, and can be gone on with."""
        self.inputs, self.echoes = InputQueue(self.later), Echoes()
        self.narrator = Narrator(voice or Voice(), self.call_later)
        self.is_behind_a_window = self._has_left = False
        self.is_out_of_sight = False
        """Whether a browser's tab is hidden, asleep or gone."""
        self.is_unlocked = False
        """Whether the PIN has been given since home, the picker or an activity was last shown."""
        learner = learner or household.only_learner()
        self._learner_id = learner.id if learner else None
        self._opening = opening
        self._current: Page | None = None
        """The screen that is up, under any help that covers it."""
        self.wear_theme()
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_as = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would work out every style twice at the start."""
        if self._styled_as != self.theme:
            self._styled_as = self.theme
            super().refresh_css(animate)

    @property
    def has_learner(self) -> bool:
        return self._learner_id is not None

    @property
    def learner(self) -> Learner:
        return self.household.store.learner(self._learner_id or GUEST.id)

    @property
    def animates(self) -> bool:
        return self.animation_level != "none" and settings.ANIMATION.of(self.learner)

    @property
    def reads_aloud(self) -> bool:
        is_wanted = settings.READ_ALOUD.of(self.learner) and not self.is_out_of_sight
        return is_wanted and self.narrator.voice.exists

    def wear_theme(self) -> None:
        learner, system = self.learner, self.console.color_system
        table = Earned.kept_by(learner).worn(learner, "table")
        theme = theme_for(settings.THEME.of(learner), system, no_color=self.no_color, table=table)
        self.register_theme(theme)
        self.theme = theme.name

    def go(self, route: Route, *arguments: object) -> None:
        if page := route.opener(self, *arguments):
            self.show(page)

    def to(self, route: Route, *arguments: object) -> Callable[[], None]:
        """Going there, as an action for a key or a click."""
        return partial(self.go, route, *arguments)

    def for_grown_ups(self, action: Callable[[], object]) -> Callable[[], None]:
        """The action, behind the PIN if there is one."""
        return self.to(Route.PIN, action)

    def go_home(self) -> None:
        """Or to the picker, if nobody is playing, as after they have been removed."""
        self.forget_if_gone()
        self.go(Route.HOME if self.has_learner else Route.LEARNERS)

    def forget_if_gone(self) -> None:
        if self._learner_id != self.learner.id:
            self._learner_id = self.practice_set = None

    def hand_over(self, path: Path) -> str:
        """Open a page that has been saved, where that can be done. Returns what to say."""
        # With no desktop, `webbrowser` would start a text browser on top of the app.
        has_desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(
            os.environ
        )
        if has_desktop and path.suffix == ".html":
            self.run_worker(partial(self.open_url, path.resolve().as_uri()), thread=True)
        return f"Saved in {path.parent} as {path.name}"

    def drawn(self, wants_keyboard: bool) -> None:
        """A screen has been drawn, which a browser's page needs to know."""

    def show(self, page: Page) -> None:
        self.narrator.hush(go_on=False)
        before, self._current = self._current, page
        if before:
            before.leave()
            self.switch_screen(page)
        else:
            self.push_screen(page)

    @property
    def page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    def end_practice_set(self) -> None:
        if self.practice_set:
            self.practice_set.leave()
            self.practice_set = None

    def after_loading(self, learners: Sequence[Learner], then: Callable[[], None]) -> None:
        """Go on once each learner's mastery is at hand, showing any long wait for that."""

        def catch_up(track: Track | None = None) -> None:
            for learner in learners:
                self.household.catch_up(learner, track)

        if any(map(self.household.needs_long_read, learners)):
            self.go(Route.WAITING, "What a lot of practice! I am reading it all.", catch_up, then)
        else:
            catch_up()
            then()

    def play_as(self, learner: Learner, *, is_new: bool = False) -> None:
        def begin() -> None:
            if learner.id != self._learner_id:
                self.end_practice_set()
            self._learner_id = learner.id
            self.wear_theme()
            opening, self._opening = self._opening, None
            if opening:
                opening(self)
            else:
                self.go(Route.PRACTICE if is_new else Route.HOME)

        self.after_loading([learner], begin)

    def later(self, seconds: float, call: Callable[[], object]) -> None:
        """Call in turn with the keys. Textual's own timers are dropped if they start late."""

        def unless_ended() -> None:
            if not self._has_left and self.is_running:
                call()

        asyncio.get_running_loop().call_later(seconds, self.call_later, unless_ended)

    def notice_sleep(self) -> None:
        if asleep_at := self.household.clock.take_sleep():
            with self.household.clock.input_from(asleep_at):
                self.page.looked_away()

    def come_into_sight(self) -> None:
        self.is_behind_a_window = self.is_out_of_sight = False
        if not self._has_left:
            self.narrator.hush()
            self.page.looked_back()

    def _is_listening(self) -> bool:
        """Input shows that someone is here, but what came before it is dealt with first."""
        if self.is_out_of_sight:
            self.come_into_sight()
        self.is_behind_a_window = False
        if not self._has_left:
            self.notice_sleep()
            self.narrator.hush()
        return not self._has_left

    def takes_click(self, place: tuple[int, int]) -> bool:
        """A click cannot wait its turn, since what it was aimed at may be gone by then."""
        now = self.household.clock.monotonic()
        return self._is_listening() and not (self.echoes.is_echo(place, now) or self.inputs.is_held)

    def quit(self) -> None:
        """Progress is made safe first, since a terminal that is closing may hold up the rest."""
        self._leave()
        self.exit()

    def _leave(self) -> None:
        if not self._has_left:
            self._has_left = True
            self.household.store.wind_down()
            self.narrator.hush(go_on=False)
            if self._current:
                self._current.leave()
            self.end_practice_set()
            self.household.store.secure()
