"""The screen of any activity: it turns keys and taps into calls on it, and draws its prompt."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center, Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from exercises.pages import is_of_rules
from tutor.activities.core import taps
from tutor.activities.core.deadline import Deadline
from tutor.activities.core.note import Note, Tone, notes_to_show
from tutor.activities.core.prompt import Ask, Prompt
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
_LONGEST_LABEL = 16
_LEAST_HEIGHT_FOR_PAD = 24


class ActivityScreen(Frame[Play]):
    """A set, a lesson, a game or a drill, until it is over."""

    CSS_PATH = "activity.tcss"
    keys_act_once = True

    def __init__(self, step: Play) -> None:
        super().__init__(step)
        activity = step.activity
        self.activity = activity
        self.prompt = activity.prompt
        """The prompt that is on show. It catches up with the activity's after each action."""
        self._notes: list[Note] = []
        self._remarks: list[str] = []
        """The notes, as they are read aloud."""
        self._seen_moves = activity.moves
        self._seen_rolls = activity.rolls
        self._is_moving_by_itself = False
        self._take_notes(are_stale=True, has_rolled=True)
        self._stage = Stage(activity)
        self._tumble = Tumble(self.tutor.later, self._tumbled)
        self._activity_timers = ActivityTimers(
            activity,
            self.tutor.later,
            is_ready=self._is_ready,
            redraw=lambda: self._clock.redraw(),
            move_on=partial(self.act, self._enter),
            deadline=Deadline(activity, self._time_up),
        )

    def body(self) -> ComposeResult:
        run_edit = partial(self.act, is_harmless=True)
        self._box = AnswerBox(self.activity, run_edit, on_emptied=self.tutor.ignore_repeats)
        self._clock = Art(self._draw_clock, id="clock")
        self._table = Art(self._draw_table)
        self._choices = Options()
        self._notes_art = Art(self._draw_notes, id="notes")
        self._has_pad = PAD.of(self.visit.learner)
        self._signs = Signs()
        self._pad = Pad()
        beside_box = [self._signs] if self._has_pad else []
        self._answer = Horizontal(self._box, *beside_box, id="answer")
        yield from (self._clock, self._table, Center(self._choices), self._answer, self._notes_art)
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
    def warning(self) -> str:
        return self.activity.news_of_learners

    def _draw_clock(self, width: int, _: int) -> Block:
        countdown = self.activity.countdown
        return draw_clock(countdown, width) if countdown else []

    def _draw_table(self, width: int, height: int) -> Block:
        return self._stage.draw(self.prompt, self._tumble.faces, width, height)

    def _draw_notes(self, width: int, height: int) -> Block:
        notes = [Note(self.notice, Tone.HINT)] if self.notice else self._notes
        return draw_notes(notes, self.prompt, self.visit.device, width, height)

    def say(self, notice: str) -> None:
        self.notice = notice
        if notice and self.is_built:
            self._notes_art.redraw()

    def show(self) -> None:
        prompt = self.prompt
        self._clock.display = self.activity.countdown is not None
        if prompt.ask is not Ask.CHEER:  # A cheer is brief, so the controls stay in their places.
            self._show_controls()
        if self._has_pad:
            self._signs.offer(prompt.symbols)
        for art in (self._clock, self._table, self._notes_art):
            art.redraw()

    def _show_controls(self) -> None:
        """Show and focus what the prompt is answered with: the box, the choices, or neither."""
        prompt = self.prompt
        is_typed = prompt.ask in _TYPED
        is_a_choice = prompt.ask is Ask.CHOICE
        self._answer.display = is_typed
        self._pad.display = is_typed and self.tutor.size.height >= _LEAST_HEIGHT_FOR_PAD
        self._choices.display = is_a_choice
        has_scores = self.activity.scoreboard is not None and is_typed
        is_crowded = bool(prompt.picture or prompt.ways or has_scores)
        self.set_class(is_crowded, "-crowded")
        if is_typed:
            self.set_focus(self._box)
        elif is_a_choice:
            self.set_focus(self._choices)
        else:
            self.set_focus(None)

    def on_mount(self) -> None:
        self._offer_choices()

    def _offer_choices(self) -> None:
        choices = self.prompt.choices if self.prompt.ask is Ask.CHOICE else ()
        if choices or self._choices.option_count:
            rows = [(choice.key, choice.label, choice.detail) for choice in choices]
            self._choices.offer(rows, pointed_at=0, room=self.tutor.size.height - 26)

    # Keys and taps

    def keys(self) -> list[Key]:
        enter = Key("enter", shortened(self._enter_label, _LONGEST_LABEL), self._enter)
        *buttons, help_key, back = super().keys()
        if is_of_rules(self.help_page):
            help_key = help_key._replace(label="rules")
        back = back._replace(label=self.step.back)
        return [enter, *self._choice_keys(), *self._tool_keys(), *buttons, help_key, back]

    def _choice_keys(self) -> Iterator[Key]:
        """A choice that is drawn, in the list or as a die, needs no label in the footer."""
        for choice in self.prompt.choices:
            is_drawn = self.prompt.ask is Ask.CHOICE or choice.dice
            choose = partial(self._choose, choice.key)
            yield Key(choice.key, "" if is_drawn else choice.label, choose)
            if choice.letter:
                yield Key(choice.letter, "", choose)

    def _tool_keys(self) -> Iterator[Key]:
        prompt = self.prompt
        if prompt.can_hint:
            yield Key("h", "hint", self.activity.hint)
        elif prompt.ask is Ask.LINE:
            # The hint may be on show already. Asking for more must not type an "h" in the answer.
            yield Key("h", "", lambda: None)
        if prompt.can_skip:
            yield Key("tab", prompt.skip, self._skip)
        if prompt.can_pause:
            yield Key("p", "pause" if prompt.ask in _TYPED else "", self._pause)
        if prompt.can_coach:
            yield Key("o", "coach", self._coach)
        if prompt.can_take_back:
            yield Key("u", "undo roll", self.activity.take_back)

    @property
    def _enter_label(self) -> str:
        prompt = self.prompt
        if prompt.ask is Ask.CHOICE:
            return "choose"
        if prompt.ask is Ask.LINE:
            return prompt.enter
        if prompt.ask is Ask.MARKS and not prompt.optional:
            return f"mark / {prompt.enter}" if prompt.quick_marks else prompt.enter
        if prompt.ask is Ask.MARKS and self.is_built and self._box.value:
            return "mark"
        return prompt.enter or "go on"

    def bind_keys(self) -> None:
        """A cheer is brief, so the footer stays as it was."""
        if self.prompt.ask is not Ask.CHEER:
            super().bind_keys()

    def accepts_input(self, key: str, char: str, arrived_at: float) -> bool:
        """Any input stops a tumble. Late input is dropped, and typing ends a cheer."""
        if not super().accepts_input(key, char, arrived_at):
            return False
        self._tumble.stop()
        is_urgent = key == "escape" or any(key == button.key for button in self.step.buttons)
        if self._activity_timers.deadline.is_too_late(arrived_at, char, is_urgent=is_urgent):
            return False
        if self.prompt.ask is Ask.CHEER and char and char != "?":
            self.tutor.press(char)  # The character belongs to the next question.
            self.act(self.activity.go_on)
            return False
        return True

    def _enter(self) -> None:
        if self.prompt.ask in _TYPED:
            self._box.typing.enter()
        elif self.prompt.ask is Ask.CHOICE:
            choice = self.prompt.choices[self._choices.highlighted or 0]
            self._choose(choice.key)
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
        choice = self.prompt.choices[event.option_index]
        self._tapped(partial(self._choose, choice.key))

    def action_tap_number(self, number: int) -> None:
        self._tapped(partial(taps.tap_number, self.activity, number))

    def action_tap_die(self, place: int) -> None:
        self._tapped(partial(self._tap_die, place))

    def _tap_die(self, place: int) -> None:
        more_working = taps.tap_die(self.activity, place, self._box.value)
        self._box.typing.add(more_working)

    def _tapped(self, action: Callable[[], object]) -> None:
        self.act(action)
        self.tutor.ignore_repeats()

    def _pause(self) -> None:
        """Pause the activity, or go on if it is paused already."""
        if self.prompt.ask is Ask.READY:
            self.activity.go_on()
        else:
            self.activity.pause_and_hide()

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
        return self.activity.is_asking

    def data_changed(self) -> None:
        moves_before = self.activity.moves
        self.activity.data_changed()
        if not self.is_built:
            return
        if self.activity.moves == moves_before:
            self.bind_keys()
        else:  # What was being typed was for a question that has gone.
            self._box.typing.take_text()
            self.after_action()

    def after_action(self) -> None:
        """Show the activity's new prompt, or leave the screen if the activity is over."""
        if not (self.is_on_top and self.is_built):
            return
        if self.tutor.is_behind_a_window and self.activity.countdown:
            self.activity.pause_and_hide()
        prompt = self.activity.prompt
        if prompt.ask is Ask.OVER:
            self.tutor.reply(True)
        else:
            self._show_prompt(prompt)

    def _show_prompt(self, prompt: Prompt) -> None:
        before = self.prompt
        self.prompt = prompt
        has_moved = self.activity.moves != self._seen_moves
        has_rolled = self.activity.rolls != self._seen_rolls
        self._seen_moves = self.activity.moves
        self._seen_rolls = self.activity.rolls

        are_notes_stale = has_moved or prompt.cells != before.cells
        remarks = self._take_notes(are_stale=are_notes_stale, has_rolled=has_rolled)
        if has_moved or prompt.choices != before.choices:
            self._offer_choices()
        if prompt.ask not in _TYPED and not prompt.can_pause:  # A pause keeps what was typed.
            self._box.typing.take_text()
        if has_rolled and prompt.dice and not prompt.unrolled and self.tutor.animates:
            self._tumble.start(prompt.dice)
        if self.notice:
            remarks = [self.notice]
        self.read_aloud(*remarks, is_afresh=has_moved)
        self._run_clocks()

        if has_moved or prompt != before:
            step = self.step.build_again() if self.step.build_again else self.step
            self.show_step(step)
        else:
            self._notes_art.redraw()

    def _take_notes(self, *, are_stale: bool, has_rolled: bool) -> list[str]:
        """Collect the activity's new notes, and return what there is to say of them.

        They replace the old notes, except while the game moves by itself within one roll.
        With `are_stale`, the old ones go even if there are no new ones.
        """
        notes = self.activity.take_notes()
        remarks = prompts.remarks_in(self.activity, notes)
        if remarks or are_stale:
            self._remarks = remarks
        adds_to_them = self._is_moving_by_itself and not has_rolled
        self._notes = notes_to_show(
            self._notes, notes, are_stale=are_stale, adds_to_them=adds_to_them
        )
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
        """Whether a timer may act now. Any sleep is dealt with first, since it may pause play."""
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
            self._activity_timers.start()

    def _time_up(self) -> None:
        left_in_box = self._box.typing.take_text()
        self.act(partial(self.activity.time_up, left_in_box))

    def looked_away(self) -> None:
        self.activity.pause_and_hide()
        self.after_action()

    def on_screen_resume(self) -> None:
        if self.is_on_top:
            self._run_clocks()
            self._clock.redraw()

    def on_resize(self) -> None:
        self.on_screen_resume()
