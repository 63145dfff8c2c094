"""The app as its screens see it: who is playing, the reply to a step, timers and the voice."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.screen import Screen
from textual.theme import Theme

from tutor.ui.inputs import Echoes, InputQueue
from tutor.ui.narrator import Narrator
from tutor.ui.terminal import QuietApp
from tutor.ui.theme import theme_for
from tutor.voice.voices import Voice

# The first frame is painted before any of these is imported.
if TYPE_CHECKING:
    from tutor.menus.visit import Visit


class Host(QuietApp):
    """What every screen can count on."""

    visit: Visit

    def __init__(self, voice: Voice | None = None) -> None:
        super().__init__()
        self.inputs = InputQueue()
        self.key_echoes = Echoes()
        self.click_echoes = Echoes()
        self.input_arrived_at: float | None = None
        """When the key or click that is being handled arrived."""
        self.narrator = Narrator(voice or Voice(), self.queue_from_thread, self.later)
        self.is_behind_a_window = False
        first_theme = theme_for("dark", self.console.color_system, no_color=self.no_color)
        self._use_theme(first_theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_as = self.theme
        """The name of the theme that the styles were last worked out for."""

    def reply(self, value: object) -> None:
        """Answer the step that is on show, and show the next."""
        raise NotImplementedError

    def follow_changes(self) -> None:
        """Bring what is on show up to date."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Press a key as part of the input being handled, ahead of any that is waiting."""
        raise NotImplementedError

    def help_on(self, page: str) -> Screen[None]:
        """Make the screen for a help page."""
        raise NotImplementedError

    def lay_over(self, screen: Screen[None]) -> None:
        """Show a screen over the current one, until it is dismissed."""
        raise NotImplementedError

    def notice_sleep(self) -> None:
        """If the computer has slept, tell the screen that the learner looked away back then."""
        raise NotImplementedError

    def ignore_repeats(self) -> None:
        """Ignore repeats of the key or click that has just acted."""
        self.key_echoes.note_that_it_acted()
        self.click_echoes.note_that_it_acted()

    def later(self, seconds: float, call: Callable[[], object]) -> None:
        """After a delay, queue a call among the keys. Textual drops a timer that starts late."""
        asyncio.get_running_loop().call_later(seconds, self.inputs.add, call)

    def queue_from_thread(self, call: Callable[[], object]) -> None:
        """Queue a call among the keys. Any thread may do this."""
        self.call_later(self.inputs.add, call)

    @property
    def animates(self) -> bool:
        from tutor.household.settings import ANIMATION

        return self.animation_level != "none" and ANIMATION.of(self.visit.learner)

    def use_learners_theme(self) -> None:
        from tutor.household.settings import THEME

        learner = self.visit.learner
        color_system = self.console.color_system
        table = learner.earned.worn(learner.settings, "table")
        theme = theme_for(THEME.of(learner), color_system, no_color=self.no_color, table=table)
        self._use_theme(theme)

    def _use_theme(self, theme: Theme) -> None:
        self.register_theme(theme)
        self.theme = theme.name

    def refresh_css(self, animate: bool = True) -> None:
        """Do it only for a new theme. Textual would work out every style twice at the start."""
        if self._styled_as != self.theme:
            self._styled_as = self.theme
            super().refresh_css(animate)
