"""Help and the coach, which lie over a screen for a moment."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Markdown

from exercises import pages
from exercises.coach import CoachAdvice
from tutor.menus.steps import Page
from tutor.ui.art.advice import draw_advice
from tutor.ui.art.text import Block, paragraph
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.art import Art


class Overlay(Frame[Page], ModalScreen[None]):
    """A page that scrolls, over another screen. The key that opened it closes it too."""

    CSS_PATH = "overlays.tcss"
    keys_act_once = True
    own_key = "?"

    def back(self) -> None:
        self.dismiss()

    def keys(self) -> list[Key]:
        keys = [Key("escape", "back", self.back)]
        for page in self.query(VerticalScroll):
            if page.show_vertical_scrollbar:
                page_down = partial(page.scroll_page_down, animate=False)
                keys.append(Key("space", "read more", page_down, repeats=True))
        keys += self.keys_for_hearing()
        keys.append(Key(self.own_key, "", self.back))
        keys.append(Key("enter", "", self.back))
        return keys

    def show(self) -> None:
        page = self.query_one(VerticalScroll)
        self.set_focus(page)
        self.watch(page, "show_vertical_scrollbar", self.bind_keys)


class Help(Overlay):
    """A page of content/help, or a game's rules."""

    def __init__(self, page: str) -> None:
        title = "Rules" if pages.is_of_rules(page) else "Help"
        super().__init__(Page(title=title, help_page=page))

    def body(self) -> ComposeResult:
        self._text = pages.page(self.help_page, self.household.dice, self.visit.device)
        yield VerticalScroll(Markdown(self._text, open_links=False))

    def words(self) -> Iterable[str]:
        return (*pages.sentences_of(self._text), self.visit.device.back_by_ear)


class Coach(Overlay):
    """The coach's advice. It is worked out in a thread, since some charts take a moment."""

    own_key = "o"

    def __init__(self, think: Callable[[], CoachAdvice]) -> None:
        super().__init__(Page(title="Coach"))
        self._think = think
        self._art = Art(self._draw)
        self._advice: CoachAdvice | None = None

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
