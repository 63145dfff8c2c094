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
        enter = Key("enter", self.enter_label, partial(self._choose, step.pointed_at))
        numbers = [
            Key(key, "", partial(self._choose, place))
            for place, key in enumerate(step.keys)
            if key and self.has_number_keys
        ]
        has_own_enter = any(key.name == "enter" for key in buttons)
        return [*([enter] if step.options and not has_own_enter else []), *numbers, *buttons]

    @property
    def help_page(self) -> str:
        pointed = self.step.options[self.step.pointed_at : self.step.pointed_at + 1]
        return "".join(option.help_page for option in pointed) or super().help_page

    def point_at(self, place: int) -> None:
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
