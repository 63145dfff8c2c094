"""The screen of any activity: it turns keys into calls on it, and draws its prompt."""

from collections.abc import Sequence
from functools import partial

from exercises.thirteen_up.review import Standing
from tutor.activities.core.activity import Activity
from tutor.activities.core.note import Note
from tutor.activities.core.prompt import Ask
from tutor.ui.controls.answer_box import AnswerBox
from tutor.ui.controls.menu import Item, Menu
from tutor.ui.controls.pad import DIGITS
from tutor.ui.controls.save_gate import SaveGate
from tutor.ui.controls.timers import ActivityTimers
from tutor.ui.controls.tumble import Tumble
from tutor.ui.drawing.box import draw_box, draw_notes
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.prompt import PromptView
from tutor.ui.drawing.scores import draw_clock
from tutor.ui.drawing.text import Block, Click, Line, stacked
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable
from tutor.ui.routes import Route
from tutor.voice.script import Script

_TYPED = (Ask.LINE, Ask.MARKS)
_NOTE_ROWS = 3


class ActivityScreen(Frame):
    """Shows an activity's prompt, and passes it what is typed."""

    takes_text = True

    def __init__(self, tutor: Host, activity: Activity) -> None:
        super().__init__(tutor)
        self.activity = activity
        self.prompt = activity.prompt
        self.notes = [note for note in activity.take_notes() if not note.drawn]
        self._box = AnswerBox(activity)
        self._tumble = Tumble(tutor.later, self._tumbled)
        self._menu = self._choices()
        self._seen = (activity.moves, activity.rolls)
        self._gate = SaveGate(activity, tutor.inputs)
        self._pacing = ActivityTimers(
            activity,
            tutor.later,
            is_ready=self._is_ready,
            redraw=self.redraw,
            move_on=partial(self.act, self._enter),
            time_up=self._time_up,
        )
        self._moving_by_itself = False
        self._script = Script(activity)
        self._drawn: tuple[object, list[Block]] = (None, [])

    @classmethod
    def begin(cls, tutor: Host, activity: Activity) -> None:
        """Show an activity, after its opening lesson if it has one."""
        if lesson := activity.opening_lesson:
            tutor.go(Route.LESSON, lesson, lambda: tutor.show(cls(tutor, activity)))
        else:
            tutor.show(cls(tutor, activity))

    # What a subclass fills in

    def above(self, width: int, roomy: bool) -> list[Block]:
        return []

    def label(self) -> Line:
        """For the prompt's board."""
        return []

    def draw_over(self, width: int, height: int) -> Block:
        return []

    def over_keys(self) -> list[Key]:
        return []

    def updated(self) -> None:
        """The prompt has been read afresh."""

    def closing_words(self) -> list[str]:
        """What to read aloud once it is over."""
        return [self.prompt.text]

    # Drawing

    def heading(self) -> str:
        return self.activity.title

    @property
    def help_page(self) -> str:  # type: ignore[override]
        return self.activity.help_page

    def draw(self, width: int, height: int) -> Block:
        prompt, countdown = self.prompt, self.activity.countdown
        if prompt.ask is Ask.OVER:
            said = self.notice_block(width)
            return said + self.draw_over(width, height - len(said))
        notes = [self.notice] if self.notice else self.notes
        below = draw_notes(notes, prompt.tip, width, self._note_rows)
        if prompt.ask in _TYPED:
            below = draw_box(self._box.draw) + below
        elif prompt.ways:
            below = [line for line in below if line]
        elif prompt.ask is Ask.CHOICE:
            below = [*self._menu.draw(width, len(prompt.choices)), [], *below[:-1]]
        clock = draw_clock(countdown, width) if countdown else []
        room = height - len(below) - len(clock)
        view = PromptView(prompt, self._tumble.faces, self.label(), self._choose, self._toggle)
        if self._drawn[0] != (view, width, room):
            blocks = view.blocks(width, room, partial(self.above, width))
            self._drawn = (view, width, room), blocks
        return stacked([clock, *self._drawn[1], below], height)

    @property
    def _note_rows(self) -> int:
        is_crowded = self.prompt.picture or (self.prompt.ask in _TYPED and self.label())
        return _NOTE_ROWS - bool(is_crowded)

    def _choices(self) -> Menu:
        choose, choices = self._choose, self.prompt.choices
        return Menu([Item(it.label, it.detail, partial(choose, it.key), it.key) for it in choices])

    # Keys

    def pad_keys(self) -> Sequence[str]:
        space = [" "] * (self.prompt.ask is Ask.MARKS and self.prompt.quick_marks)
        return (*DIGITS, *self.prompt.symbols, *space)

    def keys(self) -> list[Key]:
        prompt, activity = self.prompt, self.activity
        hear, can_hear = Key("v", "hear", self._read_again), bool(self._script.everything)
        if prompt.ask is Ask.OVER:
            return [*self.over_keys(), *([hear] if can_hear else []), *super().keys()]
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
            (prompt.can_skip, Key("tab", prompt.skip, activity.skip)),
            (prompt.can_pause, Key("p", "pause" if prompt.ask in _TYPED else "", self._pause)),
            (prompt.can_coach, Key("o", "coach", self._coach)),
            (can_hear, hear),
            (prompt.can_take_back, Key("u", "undo roll", activity.take_back)),
        )
        return [*keys, *(key for wanted, key in offered if wanted), *super().keys()]

    def press(self, press: Press) -> None:
        self._tumble.stop()
        if self._pacing.is_too_late(press.at, press.char, is_urgent=self._is_urgent(press)):
            return
        goes_on = (press.char or press.key == "enter") and press.key != "?"
        if self.prompt.ask is Ask.CHEER and goes_on:
            self.act(self.activity.go_on)
            if press.char:
                self.tutor.inputs.add_first(partial(self.press, press))
            else:
                self.tutor.echoes.spend()
        elif press.char.isalpha() and self._box.is_in_words:
            self.act(partial(self.other_key, press))
        else:
            super().press(press)

    def _is_urgent(self, press: Press) -> bool:
        return press.key == "escape" or (press.key == "r" and bool(self.activity.again))

    def paste(self, text: str, at: float) -> None:
        self._tumble.stop()
        if not self._pacing.is_too_late(at):
            super().paste(text, at)

    def clicked(self, click: Click) -> None:
        self._tumble.stop()
        if not self._pacing.is_too_late(self.household.clock.monotonic()):
            super().clicked(click)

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
        if self.prompt.ask is Ask.LINE:
            self._choose(str(number))
            return
        is_marked = self.prompt.cells.get(number) in (Standing.MARKED, Standing.FOUND)
        if is_marked and not self.prompt.optional:
            self.activity.unmark(number)
        else:
            self.activity.mark(str(number))

    def _pause(self) -> None:
        if self.prompt.ask is Ask.READY:
            self.activity.go_on()
        else:
            self.activity.hold()

    def _coach(self) -> None:
        self.cover(Route.COACH, self.activity.coach())

    # Keeping up with the activity

    @property
    def is_asking(self) -> bool:
        return self.activity.prompt.ask in (*_TYPED, Ask.CHOICE)

    @property
    def news(self) -> str:
        gone = map(self.household.store.what_became_of, self.activity.learners)
        return next(filter(None, gone), "")

    def follow(self) -> None:
        moves = self.activity.moves
        self.activity.follow()
        if self.activity.moves != moves:
            self._box.clear()
            self.acted()

    def speech_cut_short(self) -> None:
        self.activity.doubt_time()

    def acted(self) -> None:
        if self.on_top:
            self._gate.once_safe(self._update)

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
            self._drawn = (None, [])
        if self.prompt.ask not in _TYPED and not self.prompt.can_pause:
            self._box.clear()
        if rolled and self.prompt.dice and not self.prompt.unrolled and self.tutor.animates:
            self._tumble.start(self.prompt.dice)
        self.updated()
        self._read_aloud()
        self._run_clocks()
        self.redraw()

    def _read_aloud(self) -> None:
        if self.tutor.reads_aloud:
            closing = self.closing_words() if self.prompt.ask is Ask.OVER else []
            new = self._script.news(self.notes, closing)
            refusal = [self.notice.text] if self.notice and self._script.everything else []
            self.tutor.narrator.say(refusal or new, self._run_clocks)

    def _read_again(self) -> None:
        self.tutor.narrator.say(self._script.everything, self._run_clocks)

    def _take_notes(self, *, stale: bool, rolled: bool) -> None:
        """While the game moves by itself, keep earlier notes, so that each can be read."""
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
        return self.on_top and not (self.cramped or self.tutor.is_out_of_sight)

    def _is_ready(self) -> bool:
        self.tutor.notice_sleep()
        return self._in_view and not (self.tutor.inputs.is_held or self.tutor.narrator.is_speaking)

    def _run_clocks(self) -> None:
        """Time counts only while the learner can see the dice at rest, and nobody is speaking."""
        if not self._in_view:
            self.activity.interrupt()
            return
        if self._tumble.faces or self.tutor.narrator.is_speaking:
            self.activity.pause()
            return
        self.activity.resume()
        self._pacing.start()

    def _time_up(self) -> None:
        text = self._box.text
        self._box.clear()
        self.act(partial(self.activity.time_up, text))

    def cover(self, route: Route, *arguments: object) -> None:
        self.activity.interrupt()
        super().cover(route, *arguments)

    def looked_away(self) -> None:
        self.activity.hold()
        self.acted()

    def leave(self) -> None:
        self.activity.doubt_time()

    def on_screen_resume(self) -> None:
        self.household.pin_given = None  # A child has the keys now.
        self._read_aloud()
        self._run_clocks()

    def looked_back(self) -> None:
        self.on_screen_resume()

    def on_resize(self) -> None:
        self._run_clocks()
