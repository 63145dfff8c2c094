"""Hold a grown-ups' dialog on the screens: one screen for each kind of step."""

from collections.abc import Callable
from functools import partial
from typing import Any, assert_never

from exercises.errors import Refused
from tutor.activities.core.note import Note
from tutor.grownups import gate
from tutor.grownups.steps import Choose, Dialog, Saved, Say, Show, Type, Work
from tutor.reports.tables import Table
from tutor.store.format import Damaged, StoreError
from tutor.store.log import Track
from tutor.ui.controls.menu import Item
from tutor.ui.controls.moving import Scroller
from tutor.ui.controls.pad import DIGITS
from tutor.ui.controls.reader import BackgroundReader
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Span, aligned, shortened, wrapped
from tutor.ui.frames.frame import Frame
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.frames.text import TextScreen
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable
from tutor.ui.routes import Route

Reply = Callable[[Any], None]


class _ForGrownUps(Frame):
    help_page = "help/grown-ups"
    is_for_grown_ups = True
    needs_learner = False

    def heading(self) -> str:
        return "Grown-ups"


class _Choosing(_ForGrownUps, MenuScreen):
    def __init__(self, tutor: Host, step: Choose, reply: Reply) -> None:
        self.question, self._step, self._reply = step.question, step, reply
        super().__init__(tutor, step.place)

    def items(self) -> list[Item]:
        options = enumerate(self._step.current_options())
        items = [Item(*words, partial(self._reply, at)) for at, words in options]
        return items or [Item("Back", "there is nobody here", self.back)]

    def other_key(self, press: Press) -> None:
        self.menu.press_or_jump(press.key, press.char, press.at)

    def back(self) -> None:
        self._reply(None)


class _Typing(_ForGrownUps, TextScreen):
    def __init__(self, tutor: Host, step: Type, reply: Reply) -> None:
        super().__init__(tutor, longest=1000)
        self.question, self.tip, self._step, self._reply = step.question, step.tip, step, reply
        self.box.is_secret = step.is_secret
        self.wants_keyboard = self.is_for_grown_ups = not step.is_secret

    def follow(self) -> None:
        if self._step.is_needless():
            self._reply(True)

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
        self._reader = BackgroundReader(self, self.act, self.redraw)

    def follow(self) -> None:
        if self._step.read_again:
            self._reader.read_again(partial(self._show_afresh, self._step.read_again))

    def _show_afresh(self, read: Callable[[], Table]) -> None:
        self._step = self._step._replace(content=read())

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
            if said:
                tutor.page.notice = Note(said)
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
        if is_right:
            action()

    _Holder(tutor, gate.unlock(tutor.household), go_on, tutor.push_screen).reply()


def open_for_grown_ups(tutor: Host, dialog: Dialog[None], then: Callable[[], None]) -> None:
    """A refusal ends the dialog, and is said on the screen that comes next."""

    def whole() -> Dialog[None]:
        try:
            yield from gate.guarded(tutor.household, dialog)
        except Damaged:
            raise
        except (Refused, StoreError) as refusal:
            yield Say(str(refusal))

    after_the_pin(tutor, _Holder(tutor, whole(), lambda _: then(), tutor.show).reply)


def open_grown_ups(tutor: Host) -> None:
    from tutor.grownups.hub import hub

    open_for_grown_ups(tutor, hub(tutor.household), tutor.go_home)
