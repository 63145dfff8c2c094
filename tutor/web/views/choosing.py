"""The views of a list of options: any menu, and home, the map and the prizes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from tutor.menus.home import Home
from tutor.menus.illustrations import Illustration
from tutor.menus.my_map import MapPage
from tutor.menus.prizes import Shelf
from tutor.menus.spoken import pointed_at, words_of
from tutor.menus.steps import Choose, Option
from tutor.menus.visit import Visit
from tutor.web.replies import Reply
from tutor.web.views.overlays import HelpView
from tutor.web.views.view import Answer, AnyView, View

Step = TypeVar("Step", bound=Choose)
_RULES = Option("rules", None, key="i", asks_which="Which game's rules?")


class OptionsView(View[Step]):
    """A finger points at nothing, so a button that acts on one option first asks which."""

    template = "choose.html"
    _asking: Option | None = None
    """The button that is waiting for an option."""

    @property
    def question(self) -> str:
        return self._asking.asks_which if self._asking else self.page.question

    @property
    def buttons(self) -> list[Option]:
        if self._asking:
            return []
        has_rules = any(option.help_page for option in self.page.options)
        return [_RULES, *super().buttons] if has_rules else super().buttons

    @property
    def position(self) -> object:
        return self.question if self._asking else None

    def pictures(self) -> "tuple[Illustration | None, list[Illustration | None]]":
        """Return the page's picture and each option's. If all have the same, it is the page's."""
        count = len(self.page.options)
        if not self.page.picture:
            return None, [None] * count
        pictures = [self.page.picture(place) for place in range(count)]
        if pictures and all(picture == pictures[0] for picture in pictures):
            return pictures[0], [None] * count
        return None, pictures

    def take(self, reply: Reply) -> Answer | AnyView | None:
        button = self.button_named(reply.what) if reply.do == "button" else None
        if reply.do == "option":
            return self._choose() if self._point(reply) else None
        if button and button.asks_which and len(self.page.options) > 1:
            self._asking = button
            return None
        if reply.do == "back" and self._asking:
            self._asking = None
            return None
        return super().take(reply)

    def _point(self, reply: Reply) -> bool:
        """Point at the option that the reply names. Returns False if that option has gone.

        Of two with the same label, it takes the one nearer to the place that was tapped.
        """
        options = enumerate(self.page.options)
        places = [place for place, option in options if option.label == reply.what]
        if places:
            self.page.point_at(min(places, key=lambda place: abs(place - reply.place)))
        return bool(places)

    def _choose(self) -> Answer | AnyView | None:
        """Choose the option that is pointed at, or apply the button that was waiting for one."""
        option = self.page.options[self.page.pointed_at]
        asking = self._asking
        self._asking = None
        if asking is _RULES:
            return HelpView(option.help_page, self.visit)
        if asking:
            button = self.button_named(asking.label)  # The page may have been built again.
            return self.answer(button.value) if button else None
        return self.answer(option.value)

    def words(self) -> Iterable[str]:
        shown = replace(self.page, question=self.question, buttons=self.buttons)
        return words_of(shown, self.visit.device)


class HomeView(OptionsView[Home]):
    """Pip, the day's four rounds, one big button and three small ones."""

    template = "home.html"


class Gallery(OptionsView[Step]):
    """Options that are pictures. A tap points at one, and a second tap chooses it."""

    def take(self, reply: Reply) -> Answer | AnyView | None:
        if reply.do != "option":
            return super().take(reply)
        before = self.page.pointed_at
        if self._point(reply) and self.page.pointed_at == before:
            return self._choose()
        self.remarks = [pointed_at(self.page)]
        return None


class MapView(Gallery[MapPage]):
    """A road through each land."""

    template = "map.html"


class ShelfView(Gallery[Shelf]):
    """The child's own prizes, and those on offer."""

    template = "prizes.html"

    def __init__(self, page: Shelf, visit: Visit) -> None:
        super().__init__(page, visit)
        self.sound = "win" if page.just_won else ""
