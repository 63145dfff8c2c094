"""What every screen has: a header, a drawn body, and a footer of the keys that work now."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from exercises.answers import LONGEST_ANSWER
from exercises.errors import Refused
from tutor.activities.core.note import Note, Tone
from tutor.family.pin import is_unlocked
from tutor.family.settings import PAD
from tutor.store.format import Damaged, StoreError
from tutor.ui.controls.canvas import Canvas
from tutor.ui.controls.pad import Pad
from tutor.ui.drawing.buttons import BUTTON_ROWS
from tutor.ui.drawing.footer import Key, draw_key_buttons, draw_key_line
from tutor.ui.drawing.text import (
    Block,
    Click,
    Line,
    Span,
    gap,
    paragraph,
    shortened,
    spread,
    width_of,
)
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable
from tutor.ui.page import Page
from tutor.ui.routes import Route

SMALLEST = (70, 21)
_LARGEST_BODY, _TALL = (130, 37), 24
_SAVE_CHECK_SECONDS = 0.25
_MOVES = ("up", "down", "pageup", "pagedown", "escape")


class Frame(Page):
    """The base of every screen."""

    AUTO_FOCUS = ""
    help_page = "help/home"
    takes_text = False
    """Whether characters go into a box."""
    wants_keyboard = False
    """Whether a tablet should bring up its own."""

    def __init__(self, tutor: Host) -> None:
        super().__init__()
        self.tutor, self.household = tutor, tutor.household
        self.shown_version = self.household.store.cache.version
        self._checking_save = False
        self.body = Canvas(self._draw_body, self._canvas_clicked, "table", "body")
        self.bars = (
            Canvas(self._draw_header, self._canvas_clicked, "bar", "header"),
            Canvas(self._draw_footer, self._canvas_clicked, "bar", "footer"),
        )
        self._pad: list[Canvas] = []
        for canvas in (self.body, self.bars[1]):
            canvas.set_class(tutor.is_for_touch, "for-touch")

    def compose(self) -> ComposeResult:
        if self.pad_keys() and (self.tutor.is_for_touch or PAD.of(self.tutor.learner)):
            self._pad = [Pad(self.pad_keys)]
            self._fit_pad()
        yield from (self.bars[0], self.body, *self._pad, self.bars[1])

    def _fit_pad(self) -> None:
        for pad in self._pad:
            pad.display = self._rows >= SMALLEST[1] + BUTTON_ROWS

    def on_resize(self) -> None:
        self._fit_pad()

    # What a screen fills in

    def heading(self) -> str:
        return "Dice Tutor"

    def corner(self) -> Line:
        return []

    def draw(self, width: int, height: int) -> Block:
        return []

    @property
    def news(self) -> str:
        """Something that takes the header's place."""
        return ""

    def pad_keys(self) -> Sequence[str]:
        """What the number pad offers, on a screen that has a use for one."""
        return ""

    def keys(self) -> list[Key]:
        """The keys that work now. The footer shows exactly these."""
        return [Key("?", "help", self.explain), Key("escape", "back", self.back)]

    def other_key(self, press: Press) -> None:
        """Any key that `keys` does not name."""

    def back(self) -> None:
        self.tutor.go_home()

    # Input

    def press(self, press: Press) -> None:
        if self.cramped and press.key != "escape":
            return
        name = "?" if press.key == "f1" else press.key
        action = next((key.action for key in self.keys() if key.name == name), None)
        with self.household.clock.input_from(press.at):
            is_typing = self.takes_text and bool(press.char) and not action
            self.act(
                action or partial(self.other_key, press), is_harmless=is_typing or name in _MOVES
            )
        if not self.on_top or (action and not isinstance(action, Repeatable)):
            self.tutor.echoes.spend()

    def paste(self, text: str, at: float) -> None:
        """Pasted text is only ever typing: it sets off no command, and enters nothing."""
        if not self.cramped:
            chars = [char if char.isprintable() else " " for char in text[: LONGEST_ANSWER + 1]]
            self.act(partial(self.pasted, "".join(chars), at))

    def pasted(self, text: str, at: float) -> None:
        """By default a screen has nowhere to paste."""

    def on_mouse_scroll_down(self) -> None:
        self.press(Press("down", "", self.household.clock.monotonic()))

    def on_mouse_scroll_up(self) -> None:
        self.press(Press("up", "", self.household.clock.monotonic()))

    def _canvas_clicked(self, click: Click, place: tuple[int, int]) -> None:
        if self.on_top and not self.cramped and self.tutor.takes_click(place):
            self.clicked(click)
            if not isinstance(click, Repeatable):
                self.tutor.echoes.spend()

    def clicked(self, click: Click) -> None:
        self.act(click)

    def act(self, action: Click, *, is_harmless: bool = False) -> None:
        """It is judged against the data as it now stands. Typing and moving need no such look."""
        self.notice = None
        try:
            if not (self.is_working or is_harmless):
                self.household.look()
            if self.is_for_grown_ups and not is_harmless and not is_unlocked(self.household):
                self.tutor.lock_out()
            else:
                action()
            self.tutor.follow_changes()
        except Damaged:
            raise
        except (Refused, StoreError) as refusal:
            self.notice = Note(str(refusal), Tone.HINT)
        self.acted()

    def acted(self) -> None:
        self.redraw()

    def explain(self) -> None:
        self.cover(Route.HELP, self.help_page)

    def cover(self, route: Route, *arguments: object) -> None:
        """Lay another screen over this one."""
        self.tutor.push_screen(route.opener(self.tutor, *arguments))

    # Drawing

    @property
    def on_top(self) -> bool:
        return self.tutor.screen_stack[-1:] == [self]

    @property
    def cramped(self) -> bool:
        return self.tutor.size.width < SMALLEST[0] or self._rows < SMALLEST[1]

    @property
    def _rows(self) -> int:
        """As if the footer took one."""
        return self.tutor.size.height - (BUTTON_ROWS - 1) * self.tutor.is_for_touch

    def redraw(self) -> None:
        for canvas in (self.body, *self.bars, *self._pad):
            canvas.redraw()
        if self.on_top:
            self.tutor.drawn(self.wants_keyboard)
        if not self.household.store.is_saved and not self._checking_save:
            self._checking_save = True
            self.tutor.later(_SAVE_CHECK_SECONDS, self._check_save)

    def _check_save(self) -> None:
        self._checking_save = False
        if self.on_top:
            self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def _draw_body(self, width: int, height: int) -> Block:
        if self.cramped:
            lines = (
                ("Please make the window bigger.", "bold"),
                (f"It needs {SMALLEST[0]} by {SMALLEST[1]}. Nothing is lost.", ""),
            )
            return [[], *(row for text, ink in lines for row in paragraph(text, width, ink))]
        # A tall window keeps a blank line under the header, and a very tall one centers the body.
        room = min(height, _LARGEST_BODY[1])
        spare_line = int(room > _TALL)
        body = self.draw(min(width, _LARGEST_BODY[0]), room - spare_line)
        return [[]] * ((height - room) // 2 + spare_line) + body

    def _draw_header(self, width: int, _: int) -> Block:
        if warning := self.household.store.warning or self.news:
            return [
                [Span(f" {shortened(warning, width - 1)}".ljust(width), "bold on-color on hint")]
            ]
        is_slow = self.household.store.is_slow
        corner = [*([Span("Saving…", "muted")] if is_slow else self.corner()), gap(1)]
        heading = shortened(self.heading(), max(width - width_of(corner) - 2, 10))
        return [spread([Span(f" {heading}", "bold")], corner, width)]

    def _draw_footer(self, width: int, _: int) -> Block:
        draw = draw_key_buttons if self.tutor.is_for_touch else draw_key_line
        return draw([key for key in self.keys() if key.label], width)

    def notice_block(self, width: int) -> Block:
        return paragraph(self.notice.text, width, "hint") if self.notice else []
