"""The screen of any activity: it turns keys into calls on it, and draws its prompt."""

from functools import partial
from typing import TYPE_CHECKING

from exercises.thirteen_up.review import Standing
from tutor.activities.activity import Activity
from tutor.activities.prompt import Ask, Note
from tutor.ui.drawing.box import draw_box, draw_notes
from tutor.ui.drawing.scores import draw_clock
from tutor.ui.drawing.stage import Stage
from tutor.ui.drawing.text import Block, Click, stacked
from tutor.ui.inputs import Repeatable
from tutor.ui.screens.frame import Frame, Key, Press
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.pacer import Pacer
from tutor.ui.widgets.tumble import Tumble

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor

_TYPED = (Ask.LINE, Ask.MARKS)
_QUESTIONS = (*_TYPED, Ask.CHOICE)
_HUSH_SECONDS = 1.0
_NOTE_ROWS = 3


class ActivityScreen(Frame):
    def __init__(self, tutor: "DiceTutor", activity: Activity) -> None:
        super().__init__(tutor)
        self.activity = activity
        self.prompt = activity.prompt
        self.notes = [note for note in activity.take_notes() if not note.drawn]
        self._box = AnswerBox(activity)
        self._tumble = Tumble(tutor.later, self._tumbled)
        self._menu = self._choices()
        self._seen = (activity.moves, activity.rolls)
        self._answers_saved = self.household.answers
        self._pacer = Pacer(
            activity,
            tutor.later,
            is_ready=self._is_ready,
            redraw=self.redraw,
            move_on=partial(self.act, self._enter),
            time_up=lambda: self._time_up(self.household.clock.monotonic()),
        )
        self._moving_by_itself = self._timed_out = False
        self._hushed_until = float("-inf")
        self._stage: tuple[object, list[Block]] = (None, [])

    # What a subclass fills in

    def above(self, width: int, roomy: bool) -> list[Block]:
        return []

    def draw_over(self, width: int, height: int) -> Block:
        return []

    def over_keys(self) -> list[Key]:
        return []

    def updated(self) -> None:
        """The prompt has been read afresh."""

    # Drawing

    def heading(self) -> str:
        return self.activity.title

    @property
    def help_page(self) -> str:  # type: ignore[override]
        return self.activity.help_page

    def draw(self, width: int, height: int) -> Block:
        prompt, countdown = self.prompt, self.activity.countdown
        if prompt.ask is Ask.OVER:
            return self.draw_over(width, height)
        notes = [self.notice] if self.notice else self.notes
        below = draw_notes(notes, prompt.tip, width, _NOTE_ROWS)
        if prompt.ask in _TYPED:
            below = draw_box(self._box.draw) + below
        elif prompt.ways:
            below = [line for line in below if line]
        elif prompt.ask is Ask.CHOICE:
            below = [*self._menu.draw(width, len(prompt.choices)), [], *below[:-1]]
        clock = draw_clock(countdown, width) if countdown else []
        room = height - len(below) - len(clock)
        stage = Stage(prompt, self._tumble.faces, self._choose, self._toggle)
        if self._stage[0] != (stage, width, room):
            self._stage = (
                (stage, width, room),
                stage.blocks(width, room, partial(self.above, width)),
            )
        return stacked([clock, *self._stage[1], below], height)

    def _choices(self) -> Menu:
        return Menu(
            [
                Item(it.label, it.detail, partial(self._choose, it.key), it.key)
                for it in self.prompt.choices
            ]
        )

    # Keys

    def keys(self) -> list[Key]:
        prompt, activity = self.prompt, self.activity
        if prompt.ask is Ask.OVER:
            return [*self.over_keys(), *super().keys()]
        keys = []
        if prompt.ask is Ask.CHOICE:
            keys += [Key("down", "move", Repeatable(partial(self._menu.press, "down")))]
        label = "choose" if prompt.ask is Ask.CHOICE else prompt.enter
        keys += [Key("enter", "mark" if prompt.optional and self._box.text else label, self._enter)]
        if prompt.ask is not Ask.CHOICE:
            keys += [
                Key(it.key, it.label if it.die is None else "", partial(self._choose, it.key))
                for it in prompt.choices
            ]
        offered = (
            (prompt.can_hint, Key("h", "hint", activity.hint)),
            (
                prompt.can_skip,
                Key("tab", "skip lesson" if prompt.in_lesson else "skip", activity.skip),
            ),
            (prompt.can_pause, Key("p", "pause" if prompt.ask in _TYPED else "", self._pause)),
            (prompt.can_coach, Key("o", "coach", self._coach)),
            (prompt.can_take_back, Key("u", "undo roll", activity.take_back)),
        )
        return [*keys, *(key for wanted, key in offered if wanted), *super().keys()]

    def press(self, press: Press) -> None:
        if self._is_too_late(press.at):
            return
        unnoticed = self._timed_out and press.char.isdecimal() and self.prompt.ask not in _TYPED
        if unnoticed or (press.at < self._hushed_until and press.key != "escape"):
            # Someone who is still typing has not yet seen that the time is up.
            if press.char:
                self._hushed_until = press.at + _HUSH_SECONDS
        elif (
            self.prompt.ask is Ask.CHEER
            and (press.char or press.key == "enter")
            and press.key != "?"
        ):
            self.act(self.activity.go_on)
            if press.char:
                self.tutor.inputs.add_first(partial(self.press, press))
            else:
                self.tutor.echoes.spend()
        elif press.char.isalpha() and self._box.is_in_words:
            self.act(partial(self.other_key, press))
        else:
            super().press(press)

    def paste(self, text: str, at: float) -> None:
        if not self._is_too_late(at):
            super().paste(text, at)

    def clicked(self, click: Click) -> None:
        now = self.household.clock.monotonic()
        if not self._is_too_late(now) and now >= self._hushed_until:
            super().clicked(click)

    def _is_too_late(self, at: float) -> bool:
        """Whether input has come after the time ran out, which it then does."""
        self._tumble.stop()
        with self.household.clock.input_from(at):
            late = self.activity.late
        if late:
            self._time_up(at)
        return late

    def other_key(self, press: Press) -> None:
        if self.prompt.ask is Ask.CHOICE:
            initials = [it.label[0].lower() for it in self.prompt.choices]
            if initials.count(press.key) == 1:
                self._choose(press.key)
            else:
                self._menu.press(press.key)
        elif self.prompt.ask not in _TYPED:
            return
        elif self._box.edit(press.key):
            if not self._box.text:
                self.tutor.echoes.spend()
        elif press.char:
            self._box.type(press.char)

    def pasted(self, text: str, at: float) -> None:
        if self.prompt.ask in _TYPED:
            self._box.paste(text)

    def _enter(self) -> None:
        if self.prompt.ask in _TYPED:
            self._box.enter()
        elif self.prompt.ask is Ask.CHOICE:
            self._menu.choose()
        else:
            self._moving_by_itself = self.prompt.ask is Ask.WATCH
            self.activity.go_on()

    def _choose(self, key: str) -> None:
        self._box.clear()
        self.tutor.echoes.spend()
        self.activity.answer(key)

    def _toggle(self, number: int) -> None:
        if (
            self.prompt.cells.get(number) in (Standing.MARKED, Standing.FOUND)
            and not self.prompt.optional
        ):
            self.activity.unmark(number)
        else:
            self.activity.mark(str(number))

    def _pause(self) -> None:
        if self.prompt.ask is Ask.READY:
            self.activity.go_on()
        else:
            self.activity.hold()

    def _coach(self) -> None:
        from tutor.ui.screens.coach import Coach

        self.cover(Coach(self.tutor, self.activity.coach()))

    # Keeping up with the activity

    def acted(self) -> None:
        if not self.on_top:
            return
        store = self.household.store
        if store.settled:
            self._answers_saved = self.household.answers
        if self._answers_saved != self.household.answers and self.activity.prompt.ask in _QUESTIONS:
            self.activity.pause()
            self.tutor.inputs.hold(lambda: store.settled, self.acted)
        else:
            self._update()

    def _update(self) -> None:
        activity, before = self.activity, self.prompt
        if self.tutor.is_behind_a_window and activity.countdown:
            activity.hold()
        self.prompt = activity.prompt
        moved, rolled = activity.moves != self._seen[0], activity.rolls != self._seen[1]
        self._seen = (activity.moves, activity.rolls)
        self._take_notes(stale=moved or self.prompt.cells != before.cells, rolled=rolled)
        if moved or self.prompt.choices != before.choices:
            self._menu = self._choices()
        if moved or self.prompt.ask not in _TYPED:
            self._stage = (None, [])
        if self.prompt.ask not in _TYPED and not self.prompt.can_pause:
            self._box.clear()
        if rolled and self.prompt.dice and not self.prompt.unrolled and self.tutor.animates:
            self._tumble.start(self.prompt.dice)
        self.updated()
        self._run_clocks()
        self.redraw()

    def _take_notes(self, *, stale: bool, rolled: bool) -> None:
        """Notes pile up while the game moves by itself, so that none flashes past unread."""
        new: list[Note] = [note for note in self.activity.take_notes() if not note.drawn]
        if self._moving_by_itself and not rolled:
            self.notes = [*self.notes, *new][-_NOTE_ROWS:]
        elif new or stale:
            self.notes = new
        self._moving_by_itself = False

    def _tumbled(self) -> None:
        self._run_clocks()
        self.redraw()

    @property
    def _in_view(self) -> bool:
        return self.on_top and not self.cramped

    def _is_ready(self) -> bool:
        self.tutor.notice_sleep()
        return self._in_view and not self.tutor.inputs.is_held

    def _run_clocks(self) -> None:
        """Time counts only while the learner can see the dice at rest."""
        if not self._in_view:
            self.activity.interrupt()
            return
        if self._tumble.faces:
            self.activity.pause()
            return
        self.activity.resume()
        self._pacer.start()

    def _time_up(self, at: float) -> None:
        self._timed_out, self._hushed_until = True, at + _HUSH_SECONDS
        text = self._box.text
        self._box.clear()
        self.act(partial(self.activity.time_up, text))

    def cover(self, screen: Frame) -> None:
        self.activity.interrupt()
        super().cover(screen)

    def looked_away(self) -> None:
        self.activity.hold()
        self.acted()

    def leave(self) -> None:
        self.activity.pause()

    def on_screen_resume(self) -> None:
        self._run_clocks()

    def on_resize(self) -> None:
        self._run_clocks()
