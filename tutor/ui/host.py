"""What every screen can count on: who is playing, the way to other screens, and timers."""

from __future__ import annotations

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.theme import Theme

from tutor.activities.core.note import Note
from tutor.ui.controls.narrator import Narrator
from tutor.ui.inputs import Echoes, InputQueue
from tutor.ui.page import Page
from tutor.ui.routes import Route
from tutor.ui.terminal import QuietApp
from tutor.ui.theme import theme_for
from tutor.voice.voices import Voice

# The first frame is painted before any of these is imported.
if TYPE_CHECKING:
    from tutor.activities.core.activity import Activity
    from tutor.family.household import Household
    from tutor.learner.names import Learner
    from tutor.store.log import Track

Opening = Callable[["Host"], None] | None
"""Where to go once it is known who is playing. By default, home."""


class Host(QuietApp):
    """The app as its screens see it."""

    is_for_touch = False
    household: Household

    def __init__(self, opening: Opening = None, voice: Voice | None = None) -> None:
        super().__init__()
        self.practice_set: Activity | None = None
        """A set that was left with Esc, and can be gone on with."""
        self.inputs, self.echoes = InputQueue(self.later), Echoes()
        self.narrator = Narrator(voice or Voice(), self.call_later)
        self.is_behind_a_window = self._has_left = self.has_household = False
        self.is_out_of_sight = False
        """Whether a browser's tab is hidden, asleep or gone."""
        self._player: Learner | None = None
        """Who is playing, as they were last seen here."""
        self._opening = opening
        self._current: Page | None = None
        """The screen that is up, under any help that covers it."""
        self._wear(theme_for("dark", self.console.color_system, no_color=self.no_color))
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_as = self.theme

    def settle_in(self, household: Household, learner: Learner | None) -> None:
        self.household, self.has_household = household, True
        self._player = learner or household.only_learner()
        self.wear_theme()

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would work out every style twice at the start."""
        if self._styled_as != self.theme:
            self._styled_as = self.theme
            super().refresh_css(animate)

    @property
    def has_learner(self) -> bool:
        return self._player is not None

    @property
    def learner(self) -> Learner:
        store = self.household.store
        return store.learner(self._player.id) if self._player else store.guest

    @property
    def animates(self) -> bool:
        from tutor.family.settings import ANIMATION

        return self.animation_level != "none" and ANIMATION.of(self.learner)

    @property
    def reads_aloud(self) -> bool:
        from tutor.family.settings import READ_ALOUD

        is_wanted = READ_ALOUD.of(self.learner) and not self.is_out_of_sight
        return is_wanted and self.narrator.voice.exists

    def wear_theme(self) -> None:
        from tutor.family.settings import THEME

        learner, system = self.learner, self.console.color_system
        table = learner.earned.worn(learner.settings, "table")
        self._wear(theme_for(THEME.of(learner), system, no_color=self.no_color, table=table))

    def _wear(self, theme: Theme) -> None:
        self.register_theme(theme)
        self.theme = theme.name

    # Following the data

    @property
    def news_of_learner(self) -> str:
        """A sentence, if whoever is playing has been removed or merged away."""
        return self.household.store.what_became_of(self._player) if self._player else ""

    def follow_changes(self) -> None:
        """Bring what is on show up to date. It runs after every act, and twice a second."""
        from tutor.family.pin import is_unlocked

        page, version = self.page, self.household.store.cache.version
        if page.is_working or self._has_left:
            return
        if self.news_of_learner and page.needs_learner and not page.is_asking:
            self.go_home()
        elif page.shown_version != version:
            page.shown_version = version
            if page.is_for_grown_ups and not is_unlocked(self.household, must_see=False):
                self.lock_out()
            elif page.needs_mastery and self.household.needs_long_read(self.learner):
                self.go_home()
            else:
                self.wear_theme()
                page.follow()
                page.redraw()

    def lock_out(self) -> None:
        self.go_home("The PIN has just changed, so that was closed.")

    # Going places

    def go(self, route: Route, *arguments: object) -> None:
        if page := route.opener(self, *arguments):
            self.show(page)

    def to(self, route: Route, *arguments: object) -> Callable[[], None]:
        """Going there, as an action for a key or a click."""
        return partial(self.go, route, *arguments)

    def for_grown_ups(self, action: Callable[[], object]) -> Callable[[], None]:
        """The action, behind the PIN if there is one."""
        return self.to(Route.PIN, action)

    def go_home(self, news: str = "") -> None:
        """Or to the picker, if nobody is playing, as after they have been removed."""
        news = news or self.news_of_learner
        while self.page is not self._current:
            self.pop_screen()
        self.forget_if_gone()
        self.go(Route.HOME if self.has_learner else Route.LEARNERS)
        if news:
            self.page.notice = Note(news)

    def forget_if_gone(self) -> None:
        if self.news_of_learner:
            self.end_practice_set()
            self._player = None
            self.wear_theme()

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
            if learner.id != self.learner.id:
                self.end_practice_set()
            self._player = learner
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

    def hush(self) -> None:
        if self.narrator.is_speaking:
            self.page.speech_cut_short()
        self.narrator.hush()

    def come_into_sight(self) -> None:
        self.is_behind_a_window = self.is_out_of_sight = False
        if not self._has_left:
            self.hush()
            self.page.looked_back()

    def _is_listening(self) -> bool:
        """Input shows that someone is here, but what came before it is dealt with first."""
        if self.is_out_of_sight:
            self.come_into_sight()
        self.is_behind_a_window = False
        if not self._has_left:
            self.notice_sleep()
            self.hush()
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
        was_open, self._has_left = self.has_household and not self._has_left, True
        if was_open:
            self.narrator.hush(go_on=False)
            if self._current:
                self._current.leave()
            self.end_practice_set()
            self.household.store.make_safe()
