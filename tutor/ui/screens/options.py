"""What every screen of options shares, however it draws them."""

from functools import partial
from typing import TypeVar

from tutor.menus.spoken import pointed_at
from tutor.menus.steps import Choose
from tutor.ui.screens.frame import Frame, Key

Step = TypeVar("Step", bound=Choose)


class OptionsScreen(Frame[Step]):
    """Each option has its key, and Enter takes the one that is pointed at."""

    enter_label = "choose"
    has_number_keys = True

    def keys(self) -> list[Key]:
        step = self.step
        buttons = super().keys()
        is_enter_taken = any(key.name == "enter" for key in buttons)
        keys = []
        if step.options and not is_enter_taken:
            keys.append(Key("enter", self.enter_label, partial(self._choose, step.pointed_at)))
        for place, key in enumerate(step.keys):
            if key and self.has_number_keys:
                keys.append(Key(key, "", partial(self._choose, place)))
        return keys + buttons

    @property
    def help_page(self) -> str:
        """The help page of the option that is pointed at, if it has one."""
        if not self.step.options:
            return super().help_page
        return self.step.options[self.step.pointed_at].help_page or super().help_page

    def point_at(self, place: int) -> None:
        """Move the pointer. Read the option aloud, unless the page itself is still to be read."""
        has_moved = place != self.step.pointed_at
        self.step.point_at(place)
        if has_moved and self._script.everything:
            self.read_aloud(pointed_at(self.step))

    def action_choose(self, place: int) -> None:
        self.act(partial(self._choose, place))

    def _choose(self, place: int) -> None:
        option = self.step.options[place]
        self.step.point_at(place)
        self.reply(option.value)
