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
        self.narrator = Narrator(
            voice or Voice(), lambda call: self.call_later(self.inputs.add, call), self.later
        )
        self.is_behind_a_window = False
        self._wear(theme_for("dark", self.console.color_system, no_color=self.no_color))
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_as = self.theme

    def reply(self, value: object) -> None:
        """Answer the step that is on show, and show the next."""
        raise NotImplementedError

    def follow_changes(self) -> None:
        """Bring what is on show up to date."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """As part of the input that is being handled."""
        raise NotImplementedError

    def help_on(self, page: str) -> Screen[None]:
        raise NotImplementedError

    def lay_over(self, screen: Screen[None]) -> None:
        raise NotImplementedError

    def notice_sleep(self) -> None:
        raise NotImplementedError

    def ignore_repeats(self) -> None:
        """Of the key or click that has just acted."""
        self.key_echoes.note_that_it_acted()
        self.click_echoes.note_that_it_acted()

    def later(self, seconds: float, call: Callable[[], object]) -> None:
        """Call in turn with the keys. Textual's own timers are dropped if they start late."""
        asyncio.get_running_loop().call_later(seconds, self.inputs.add, call)

    @property
    def animates(self) -> bool:
        from tutor.household.settings import ANIMATION

        return self.animation_level != "none" and ANIMATION.of(self.visit.learner)

    def wear_theme(self) -> None:
        from tutor.household.settings import THEME

        learner = self.visit.learner
        system = self.console.color_system
        table = learner.earned.worn(learner.settings, "table")
        self._wear(theme_for(THEME.of(learner), system, no_color=self.no_color, table=table))

    def _wear(self, theme: Theme) -> None:
        self.register_theme(theme)
        self.theme = theme.name

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would work out every style twice at the start."""
        if self._styled_as != self.theme:
            self._styled_as = self.theme
            super().refresh_css(animate)
