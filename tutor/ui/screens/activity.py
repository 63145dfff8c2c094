"""The screen of any activity: it turns keys and taps into calls on it, and draws its prompt."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center, Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from tutor.activities.core import taps
from tutor.activities.core.deadline import Deadline
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask
from tutor.household.settings import PAD
from tutor.menus.steps import Play
from tutor.ui.art.scores import draw_clock
from tutor.ui.art.stage import Stage, draw_corner, draw_notes
from tutor.ui.art.text import Block, shortened
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.timers import ActivityTimers
from tutor.ui.tumble import Tumble
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.art import Art, as_content
from tutor.ui.widgets.buttons import Pad, Signs
from tutor.ui.widgets.choices import Options
from tutor.voice import prompts

_TYPED = (Ask.LINE, Ask.MARKS)
_MOST_NOTES = 3
_LONGEST_LABEL = 16


class ActivityScreen(Frame[Play]):
    """A set, a lesson, a game or a drill, until it is over."""

    CSS_PATH = "activity.tcss"
    keys_act_once = True

    def __init__(self, step: Play) -> None:
        super().__init__(step)
        self.activity = activity = step.activity
        self.prompt = activity.prompt
        self._notes: list[Note] = []
        self._remarks: list[str] = []
        """The notes, as they are read aloud."""
        self._seen = activity.moves, activity.rolls
        self._is_moving_by_itself = False
        self._take_notes(are_stale=True, rolled=True)
        self._stage = Stage(activity)
        self._tumble = Tumble(self.tutor.later, self._tumbled)
        self._pacing = ActivityTimers(
            activity,
            self.tutor.later,
            is_ready=self._is_ready,
            redraw=lambda: self._clock.redraw(),
            move_on=partial(self.act, self._enter),
            deadline=Deadline(activity, self._time_up),
        )

    def body(self) -> ComposeResult:
        self._box = AnswerBox(
            self.activity, partial(self.act, is_harmless=True), self.tutor.ignore_repeats
        )
        self._clock = Art(self._draw_clock, id="clock")
        self._table = Art(lambda *room: self._stage.draw(self.prompt, self._tumble.faces, *room))
        self._choices = Options()
        self._words = Art(self._draw_notes, id="notes")
        self._has_pad = PAD.of(self.visit.learner)
        self._signs = Signs()
        self._pad = Pad()
        self._answer = Horizontal(self._box, *[self._signs] if self._has_pad else (), id="answer")
        yield from (self._clock, self._table, Center(self._choices), self._answer, self._words)
        if self._has_pad:
            yield self._pad

    # Showing

    @property
    def heading(self) -> str:
        return self.activity.title

    @property
    def corner(self) -> Content:
        return as_content([draw_corner(self.activity)], self.app.theme)

    @property
    def help_page(self) -> str:
        return self.activity.help_page

    @property
    def news(self) -> str:
        gone = map(self.household.store.what_became_of, self.activity.learners)
        return next(filter(None, gone), "")

    def _draw_clock(self, width: int, _: int) -> Block:
        return draw_clock(countdown, width) if (countdown := self.activity.countdown) else []

    def _draw_notes(self, width: int, height: int) -> Block:
        notes = [Note(self.notice, Tone.HINT)] if self.notice else self._notes
        return draw_notes(notes, self.prompt, self.visit.device, width, height)

    def say(self, notice: str) -> None:
        self.notice = notice
        if notice and self.is_built:
            self._words.redraw()

    def show(self) -> None:
        prompt = self.prompt
        self._clock.display = self.activity.countdown is not None
        if prompt.ask is not Ask.CHEER:  # That is brief, so all stays in its place.
            self._answer.display = prompt.ask in _TYPED
            self._pad.display = self._answer.display and self.tutor.size.height >= 24
            self._choices.display = prompt.ask is Ask.CHOICE
            has_scores = self.activity.scoreboard is not None and prompt.ask in _TYPED
            self.set_class(bool(prompt.picture or prompt.ways or has_scores), "-crowded")
            shown_choices = self._choices if self._choices.display else None
            self.set_focus(self._box if self._answer.display else shown_choices)
        if self._has_pad:
            self._signs.offer(prompt.symbols)
        for art in (self._clock, self._table, self._words):
            art.redraw()

    def on_mount(self) -> None:
        self._offer_choices()

    def _offer_choices(self) -> None:
        choices = self.prompt.choices if self.prompt.ask is Ask.CHOICE else ()
        if choices or self._choices.option_count:
            rows = [(choice.key, choice.label, choice.detail) for choice in choices]
            self._choices.offer(rows, 0, self.tutor.size.height - 26)

    # Keys and taps

    def keys(self) -> list[Key]:
        prompt = self.prompt
        activity = self.activity
        keys = [Key("enter", shortened(self._enter_label, _LONGEST_LABEL), self._enter)]
        for choice in prompt.choices:
            is_drawn = prompt.ask is Ask.CHOICE or choice.dice
            choose = partial(self._choose, choice.key)
            keys.append(Key(choice.key, "" if is_drawn else choice.label, choose))
            keys += [Key(choice.letter, "", choose)] if choice.letter else []
        offered = (
            (prompt.can_hint, Key("h", "hint", activity.hint)),
            # Where the help is on show already, asking for more must not spoil the answer.
            (prompt.ask is Ask.LINE and not prompt.can_hint, Key("h", "", lambda: None)),
            (prompt.can_skip, Key("tab", prompt.skip, self._skip)),
            (prompt.can_pause, Key("p", "pause" if prompt.ask in _TYPED else "", self._pause)),
            (prompt.can_coach, Key("o", "coach", self._coach)),
            (prompt.can_take_back, Key("u", "undo roll", activity.take_back)),
        )
        *buttons, explain, back = super().keys()
        if self.help_page.startswith("rules/"):
            explain = explain._replace(label="rules")
        keys += [*(key for is_wanted, key in offered if is_wanted), *buttons, explain]
        return [*keys, back._replace(label=self.step.back)]

    @property
    def _enter_label(self) -> str:
        prompt = self.prompt
        if prompt.ask is Ask.CHOICE:
            return "choose"
        if prompt.ask is Ask.MARKS and not prompt.optional:
            return f"mark / {prompt.enter}" if prompt.quick_marks else prompt.enter
        if prompt.ask is Ask.MARKS and self.is_built and self._box.value:
            return "mark"
        return prompt.enter or ("" if prompt.ask is Ask.LINE else "go on")

    def bind_keys(self) -> None:
        if self.prompt.ask is not Ask.CHEER:
            super().bind_keys()

    def takes(self, key: str, char: str, at: float) -> bool:
        if not super().takes(key, char, at):
            return False
        self._tumble.stop()
        is_urgent = key == "escape" or any(key == button.key for button in self.step.buttons)
        if self._pacing.deadline.is_too_late(at, char, is_urgent=is_urgent):
            return False
        if self.prompt.ask is Ask.CHEER and char and char != "?":
            self.tutor.press(char)  # It belongs to the next question.
            self.act(self.activity.go_on)
            return False
        return True

    def _enter(self) -> None:
        if self.prompt.ask in _TYPED:
            self._box.typing.enter()
        elif self.prompt.ask is Ask.CHOICE:
            self._choose(self.prompt.choices[self._choices.highlighted or 0].key)
        else:
            self._is_moving_by_itself = self.prompt.ask is Ask.WATCH
            self.activity.go_on()

    def _skip(self) -> None:
        self.activity.skip()
        self._box.typing.take_text()

    def _choose(self, key: str) -> None:
        self._box.typing.take_text()
        self.activity.answer(key)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._tapped(partial(self._choose, self.prompt.choices[event.option_index].key))

    def action_tap_number(self, number: int) -> None:
        self._tapped(partial(taps.tap_number, self.activity, number))

    def action_tap_die(self, place: int) -> None:
        self._tapped(
            lambda: self._box.typing.add(taps.tap_die(self.activity, place, self._box.value))
        )

    def _tapped(self, action: Callable[[], object]) -> None:
        self.act(action)
        self.tutor.ignore_repeats()

    def _pause(self) -> None:
        if self.prompt.ask is Ask.READY:
            self.activity.go_on()
        else:
            self.activity.hold()

    def _coach(self) -> None:
        from tutor.ui.screens.overlays import Coach

        self.cover(Coach(self.activity.coach()))

    def reply(self, value: object) -> None:
        self.activity.doubt_time()
        super().reply(value)

    def back(self) -> None:
        self.activity.doubt_time()
        super().back()

    def cover(self, screen: Screen[None]) -> None:
        self.activity.interrupt()
        super().cover(screen)

    # Keeping up with the activity

    @property
    def is_asking(self) -> bool:
        return self.activity.prompt.ask in (*_TYPED, Ask.CHOICE)

    def follow(self) -> None:
        moves = self.activity.moves
        self.activity.follow()
        if self.activity.moves != moves and self.is_built:
            self._box.typing.take_text()
            self.acted()
        elif self.is_built:
            self.bind_keys()

    def acted(self) -> None:
        activity = self.activity
        before = self.prompt
        if not (self.is_on_top and self.is_built):
            return
        if self.tutor.is_behind_a_window and activity.countdown:
            activity.hold()
        if (prompt := activity.prompt).ask is Ask.OVER:
            self.tutor.reply(True)
            return
        self.prompt = prompt
        moved = activity.moves != self._seen[0]
        rolled = activity.rolls != self._seen[1]
        self._seen = activity.moves, activity.rolls
        remarks = self._take_notes(are_stale=moved or prompt.cells != before.cells, rolled=rolled)
        if moved or prompt.choices != before.choices:
            self._offer_choices()
        if prompt.ask not in _TYPED and not prompt.can_pause:
            self._box.typing.take_text()
        if rolled and prompt.dice and not prompt.unrolled and self.tutor.animates:
            self._tumble.start(prompt.dice)
        self.read_aloud(*[self.notice] if self.notice else remarks, is_afresh=moved)
        self._run_clocks()
        if moved or prompt != before:
            self.take(self.step.build_again() if self.step.build_again else self.step)
        else:
            self._words.redraw()

    def _take_notes(self, *, are_stale: bool, rolled: bool) -> list[str]:
        """While the game moves by itself, earlier notes stay. Returns what there is to say."""
        notes = self.activity.take_notes()
        new = [note for note in notes if not note.drawn]
        remarks = prompts.remarks_in(self.activity, notes)
        if remarks or are_stale:
            self._remarks = remarks
        if self._is_moving_by_itself and not rolled:
            self._notes = [*self._notes, *new][-_MOST_NOTES:]
        elif new or are_stale:
            self._notes = new
        self._is_moving_by_itself = False
        return remarks

    @property
    def reads_aloud(self) -> bool:
        return super().reads_aloud and not prompts.is_silent(self.activity)

    def words(self) -> Iterable[str]:
        return prompts.words_of(self.prompt, self.visit.device, self._remarks)

    def speech_ended(self) -> None:
        self._run_clocks()

    def speech_cut_short(self) -> None:
        self.activity.doubt_time()

    # Time

    def _tumbled(self) -> None:
        if self.is_on_top:
            self._run_clocks()
            self._table.redraw()

    @property
    def _is_in_view(self) -> bool:
        return self.is_on_top and not self.is_cramped

    def _is_ready(self) -> bool:
        self.tutor.notice_sleep()
        return self._is_in_view and not self.tutor.narrator.is_speaking

    def _run_clocks(self) -> None:
        """Time counts only while the learner can see the dice at rest, and nobody is speaking."""
        if not self._is_in_view:
            self.activity.interrupt()
        elif self._tumble.faces or self.tutor.narrator.is_speaking:
            self.activity.pause()
        else:
            self.activity.resume()
            self._pacing.start()

    def _time_up(self) -> None:
        self.act(partial(self.activity.time_up, self._box.typing.take_text()))

    def looked_away(self) -> None:
        self.activity.hold()
        self.acted()

    def on_screen_resume(self) -> None:
        if self.is_on_top:
            self._run_clocks()
            self._clock.redraw()

    def on_resize(self) -> None:
        self.on_screen_resume()
