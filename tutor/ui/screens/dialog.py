"""Hold a grown-ups' dialog on the screens: one screen for each kind of step."""

from collections.abc import Callable
from functools import partial
from typing import Any, assert_never

from exercises.errors import Refused
from tutor.activities.core.note import Note
from tutor.grownups import gate
from tutor.grownups.steps import Choose, Dialog, Saved, Say, Show, Type, Work
from tutor.reports.tables import Table
from tutor.store.format import StoreError
from tutor.store.log import Track
from tutor.ui.controls.menu import Item, Menu
from tutor.ui.controls.moving import Scroller
from tutor.ui.controls.pad import DIGITS
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Span, aligned, shortened, wrapped
from tutor.ui.frames.frame import Frame, Press
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.frames.text import TextScreen
from tutor.ui.host import Host
from tutor.ui.inputs import Repeatable
from tutor.ui.routes import Route

Reply = Callable[[Any], None]


class _ForGrownUps(Frame):
    help_page = "help/grown-ups"

    def heading(self) -> str:
        return "Grown-ups"


class _Choosing(_ForGrownUps, MenuScreen):
    def __init__(self, tutor: Host, step: Choose, reply: Reply) -> None:
        super().__init__(tutor)
        self.question, self._reply = step.question, reply
        items = [Item(*words, partial(reply, at)) for at, words in enumerate(step.options)]
        self.menu = Menu(items, step.place)

    def other_key(self, press: Press) -> None:
        self.menu.press_or_jump(press.key, press.char, press.at)

    def back(self) -> None:
        self._reply(None)


class _Typing(_ForGrownUps, TextScreen):
    def __init__(self, tutor: Host, step: Type, reply: Reply) -> None:
        super().__init__(tutor, longest=1000)
        self.question, self.tip, self._step, self._reply = step.question, step.tip, step, reply
        self.box.is_secret = step.is_secret
        self.wants_keyboard = not step.is_secret

    def pad_keys(self) -> str:
        return DIGITS if self._step.is_secret else ""

    def keys(self) -> list[Key]:
        return [Key("enter", "go on", self._enter), *super().keys()]

    def _enter(self) -> None:
        text = self.box.text
        if self._step.is_secret:
            self.box.set()
        self._reply(self._step.read(text))

    def back(self) -> None:
        self._reply(None)


class _Showing(_ForGrownUps):
    def __init__(self, tutor: Host, step: Show, reply: Reply) -> None:
        super().__init__(tutor)
        self._step, self._reply, self._scroller = step, reply, Scroller()

    def heading(self) -> str:
        return self._step.title

    def draw(self, width: int, height: int) -> Block:
        content, heading = self._step.content, 0
        if isinstance(content, Table):
            content, heading = (
                [*content.lines(width - 2), "", *wrapped(content.footnote, width - 2)],
                1,
            )
        inks = [
            "muted" if at < heading or it.startswith("    ") else ""
            for at, it in enumerate(content)
        ]
        lines = aligned(
            [[Span(shortened(it, width - 2), ink)] for it, ink in zip(content, inks, strict=True)]
        )
        said = self.notice_block(width)
        return [
            *lines[:heading],
            *self._scroller.show(lines[heading:], height - heading - len(said)),
            *said,
        ]

    def keys(self) -> list[Key]:
        more = Key("down", "scroll", Repeatable(partial(self._scroller.press, "down")))
        actions = (Key(key, label, partial(self._reply, key)) for key, label in self._step.actions)
        return [more, *actions, *super().keys()]

    def other_key(self, press: Press) -> None:
        self._scroller.press(press.key)

    def back(self) -> None:
        self._reply(None)


class _Holder:
    """Sends a dialog each reply, and shows the step that comes of it."""

    def __init__(
        self, tutor: Host, dialog: Dialog[Any], then: Reply, show: Callable[[Frame], object]
    ) -> None:
        self._tutor, self._dialog, self._then, self._show = tutor, dialog, then, show

    def reply(self, value: Any = None) -> None:
        tutor, said = self._tutor, ""
        try:
            step = (
                self._dialog.throw(value)
                if isinstance(value, Exception)
                else self._dialog.send(value)
            )
            while isinstance(step, Say | Saved):
                said = step.text if isinstance(step, Say) else tutor.hand_over(step.path)
                step = next(self._dialog)
        except StopIteration as end:
            self._then(end.value)
            return
        match step:
            case Choose():
                self._show(_Choosing(tutor, step, self.reply))
            case Type():
                self._show(_Typing(tutor, step, self.reply))
            case Show():
                self._show(_Showing(tutor, step, self.reply))
            case Work():
                self._wait_for(step)
            case _:
                assert_never(step)
        tutor.page.notice = Note(said) if said else None

    def _wait_for(self, step: Work) -> None:
        outcome = []

        def work(track: Track) -> None:
            try:
                outcome.append(step.work(track))
            except (Refused, StoreError) as refusal:
                outcome.append(refusal)

        self._tutor.go(Route.WAITING, step.doing, work, lambda: self.reply(outcome[0]))


def after_the_pin(tutor: Host, action: Callable[[], object]) -> None:
    """The question lies over the screen that asked, so that Esc goes back to it."""
    asker = tutor.page

    def go_on(is_right: bool) -> None:
        if tutor.page is not asker:
            tutor.pop_screen()
        tutor.is_unlocked = is_right
        if is_right:
            action()

    if tutor.is_unlocked:
        action()
    else:
        _Holder(tutor, gate.unlock(tutor.household), go_on, tutor.push_screen).reply()


def open_grown_ups(tutor: Host) -> None:
    from tutor.grownups.hub import hub

    def begin() -> None:
        tutor.end_practice_set()
        _Holder(tutor, hub(tutor.household), lambda _: tutor.go_home(), tutor.show).reply()

    after_the_pin(tutor, begin)
