"""A page of help or rules, over whatever screen asked for it."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Markdown

from tutor.activities.core import pages
from tutor.ui.controls.moving import Scroller
from tutor.ui.drawing.footer import Key
from tutor.ui.frames.overlay import Overlay
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable


class Help(Overlay):
    CSS_PATH = "help.tcss"

    def __init__(self, tutor: Host, page: str) -> None:
        super().__init__(tutor)
        self._scroller = Scroller()
        self._is_rules = page.startswith("rules/")
        text = pages.page(page, self.household.dice)
        self.scroll_area = VerticalScroll(Markdown(text, open_links=False), id="page")

    def compose(self) -> ComposeResult:
        yield from (self.bars[0], self.scroll_area, self.bars[1])

    def heading(self) -> str:
        return "Rules" if self._is_rules else "Help"

    def keys(self) -> list[Key]:
        return [Key("down", "read more", Repeatable(lambda: self._scroll("down"))), *super().keys()]

    def other_key(self, press: Press) -> None:
        if press.key == "enter":
            self.back()
        else:
            self._scroll("pagedown" if press.key == " " else press.key)

    def _scroll(self, key: str) -> None:
        if self.scroll_area.is_mounted:
            self._scroller.top = self.scroll_area.scroll_offset.y
            self._scroller.press(key)
            self.scroll_area.scroll_to(
                y=self._scroller.keep_within(self.scroll_area.max_scroll_y), animate=False
            )
