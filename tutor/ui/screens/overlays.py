"""Help and the coach, which lie over a screen for a moment."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Markdown

from exercises import pages
from exercises.coach import Advice
from tutor.menus.steps import Page
from tutor.ui.art.charts import draw_advice
from tutor.ui.art.text import Block, paragraph
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.art import Art


class Overlay(Frame[Page], ModalScreen[None]):
    """The key that opened it closes it too."""

    CSS_PATH = "overlays.tcss"
    keys_act_once = True
    own_key = "?"

    def back(self) -> None:
        self.dismiss()

    def keys(self) -> list[Key]:
        closing = (Key(key, "", self.back) for key in (self.own_key, "enter"))
        more = [
            Key("space", "read more", partial(page.scroll_page_down, animate=False), repeats=True)
            for page in self.query(VerticalScroll)
            if page.show_vertical_scrollbar
        ]
        return [Key("escape", "back", self.back), *more, *self.hearing(), *closing]

    def show(self) -> None:
        self.set_focus(page := self.query_one(VerticalScroll))
        self.watch(page, "show_vertical_scrollbar", self.bind_keys)


class Help(Overlay):
    """A page of content/help, or a game's rules."""

    def __init__(self, page: str) -> None:
        super().__init__(
            Page(title="Rules" if page.startswith("rules/") else "Help", help_page=page)
        )

    def body(self) -> ComposeResult:
        self._text = pages.page(self.help_page, self.household.dice, self.visit.device)
        yield VerticalScroll(Markdown(self._text, open_links=False))

    def words(self) -> Iterable[str]:
        return (*pages.sentences_of(self._text), self.visit.device.back_by_ear)


class Coach(Overlay):
    """The charts are worked out aside, since some take a moment."""

    own_key = "o"

    def __init__(self, think: Callable[[], Advice]) -> None:
        super().__init__(Page(title="Coach"))
        self._think = think
        self._art = Art(self._draw)
        self._advice: Advice | None = None

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._art)

    def on_mount(self) -> None:
        self.run_worker(self._work, thread=True)

    def _work(self) -> None:
        self._advice = self._think()
        self.call_later(self._art.refresh, layout=True)
        self.call_later(self.read_aloud)

    def words(self) -> Iterable[str]:
        return (*self._advice.lines, self.visit.device.back_by_ear) if self._advice else ()

    def _draw(self, width: int, _: int) -> Block:
        if self._advice is None:
            return paragraph("Counting every roll…", width, "muted")
        return draw_advice(self._advice, width)
