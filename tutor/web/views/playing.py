"""The view of any activity: it turns taps into calls on it, and shows its prompt."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tutor.activities.core import taps
from tutor.activities.core.deadline import HUSH_SECONDS, Deadline
from tutor.activities.core.note import Note, Tone, notes_to_show
from tutor.activities.core.prompt import Ask
from tutor.activities.core.typing import Typing
from tutor.menus.steps import Play
from tutor.menus.visit import Visit
from tutor.voice import prompts
from tutor.web.replies import Reply
from tutor.web.views.overlays import CoachView
from tutor.web.views.view import Answer, AnyView, View

_TYPED = (Ask.LINE, Ask.MARKS)
READING_SECONDS = 1.0
"""A second tap must not give up a steal or a reroll before the dice have been read."""


@dataclass
class _Box:
    """The part of the answer box's text that the device has handed over."""

    value: str = ""

    def clear(self) -> None:
        self.value = ""

    def insert_text_at_cursor(self, text: str) -> None:
        self.value += text


class PlayView(View[Play]):
    """A set, a lesson, a game or a drill, until it is over."""

    template = "play.html"

    def __init__(self, page: Play, visit: Visit) -> None:
        super().__init__(page, visit)
        activity = page.activity
        self.activity = activity
        self.prompt = activity.prompt
        self.pad_prompt = self.prompt
        """The prompt whose pad is on show. A cheer is so brief that the pad stays in its place."""
        self.notes: list[Note] = []
        self.box = _Box()
        self.has_rolled = False
        self.no_pass_seconds = 0.0
        """How long the next page's main button takes no tap."""
        self._typing = Typing(activity, self.box)
        self._deadline = Deadline(activity, self._time_up)
        self._box_is_for = self.position
        """The position that the text in the box was typed at."""
        self._seen_moves = activity.moves
        self._seen_rolls = activity.rolls
        self._standing_remarks: list[str] = []
        """The notes on show, as they are read aloud. Unlike `remarks`, they outlast a page."""
        self._take_notes(are_stale=True, adds_to_them=False)
        activity.resume()

    # Showing

    @property
    def title(self) -> str:
        return self.activity.news_of_learners or self.activity.title

    @property
    def help_page(self) -> str:
        return self.activity.help_page

    def worded(self, text: str) -> str:
        return self.visit.device.worded(text)

    def rendered(self) -> None:
        super().rendered()
        self.has_rolled = False
        self.no_pass_seconds = 0.0
        if not self.keeps_working:
            self.box.clear()

    @property
    def keeps_working(self) -> bool:
        """Whether typing that the activity did not take stays here on the server.

        It does on a board, where each Space hands some typing over. Anywhere else, it goes back
        to the device's box, to be corrected.
        """
        return self.prompt.ask is Ask.MARKS and self.prompt.quick_marks

    # Replies

    @property
    def position(self) -> object:
        """A mark can move a game on, but quick marks that follow it are for the same roll."""
        activity = self.activity
        if self.keeps_working:
            return activity.marking, activity.rolls
        return activity.moves, self.prompt.ask

    def take(self, reply: Reply) -> Answer | AnyView | None:
        activity = self.activity
        is_leaving = reply.do in ("back", "button")
        if activity.is_late:  # What was in the box when the time ran out still counts.
            self.box.value += reply.text
        now = self.visit.household.clock.monotonic()
        # This ends a turn whose time is up, so it comes first, even for a child who is leaving.
        is_too_late = self._deadline.is_too_late(now, is_urgent=is_leaving)
        if is_leaving:
            return self._leave(reply)
        if is_too_late:
            return None
        if reply.do == "coach" and self.prompt.can_coach:
            work_out_advice = activity.coach()
            return CoachView(work_out_advice(), self.visit)
        if self.prompt.ask in _TYPED:
            self._take_typing(reply)
        self._take_tap(reply)
        return None

    def _leave(self, reply: Reply) -> Answer | AnyView | None:
        outcome = super().take(reply)
        if outcome:
            self.activity.doubt_time()
        return outcome

    def _take_typing(self, reply: Reply) -> None:
        if reply.do == "enter":
            self._typing.add(reply.text)
            self._typing.enter()
        elif reply.do == "keys":
            for char in reply.text:
                self._typing.type(char)
        elif reply.do == "typing":
            self.activity.typing(reply.text)
        elif reply.do == "erase" and self.box.value:
            self.box.value = self.box.value.rstrip()[:-1]
        elif reply.do == "erase":
            self._typing.erase_in_an_empty_box()

    def _take_tap(self, reply: Reply) -> None:
        """Only what the prompt offers is done, whatever a device may send."""
        activity = self.activity
        prompt = self.prompt
        match reply.do:
            case "number" if taps.takes_numbers(prompt):
                taps.tap_number(activity, reply.place)
            case "die" if reply.place < len(prompt.dice) and taps.takes_die(prompt, reply.place):
                self._typing.add(taps.tap_die(activity, reply.place, self.box.value))
            case "choice" if any(choice.key == reply.what for choice in prompt.choices):
                activity.answer(reply.what)
            case "go on" if not self.is_asking:
                activity.go_on()
            case "hint" if prompt.can_hint:
                activity.hint()
            case "skip" if prompt.can_skip:
                activity.skip()
            case "pause" if prompt.can_pause:
                activity.pause_and_hide()
            case "undo" if prompt.can_take_back:
                activity.take_back()
            case "tick":
                activity.save_clock()

    def _time_up(self) -> None:
        self.deaf_seconds = HUSH_SECONDS
        self.activity.time_up(self._typing.take_text())

    # Keeping up with the activity

    @property
    def is_asking(self) -> bool:
        return self.activity.is_asking

    def data_changed(self) -> None:
        self.activity.data_changed()

    def after_action(self) -> Answer | None:
        """Catch up with the activity's prompt, notes and sounds. Answers True if it is over."""
        activity = self.activity
        before = self.prompt
        prompt = activity.prompt
        if prompt.ask is Ask.OVER:
            return Answer(True)
        self.prompt = prompt
        if self.position != self._box_is_for:
            self._box_is_for = self.position
            self.box.clear()
        if prompt.optional and not before.optional:
            self.no_pass_seconds = READING_SECONDS
        if prompt.ask is not Ask.CHEER:
            self.pad_prompt = prompt
        has_moved = activity.moves != self._seen_moves
        has_rolled = activity.rolls != self._seen_rolls
        self._seen_moves = activity.moves
        self._seen_rolls = activity.rolls
        if has_rolled and prompt.dice and not prompt.unrolled:
            self.has_rolled = True
            self.sound = "roll"
        if prompt.stars_won and has_moved:
            self.sound = "win"
        are_notes_stale = has_moved or prompt.cells != before.cells
        is_moving_by_itself = before.ask is Ask.WATCH and not has_rolled
        self._take_notes(are_stale=are_notes_stale, adds_to_them=is_moving_by_itself)
        if has_moved:
            self.build_page_again()
        return None

    def _take_notes(self, *, are_stale: bool, adds_to_them: bool) -> None:
        """Collect the activity's new notes, which replace the old ones or are added to them.

        With `are_stale`, the old ones are replaced even if there are no new ones.
        """
        notes = self.activity.take_notes()
        self.notes = notes_to_show(
            self.notes, notes, are_stale=are_stale, adds_to_them=adds_to_them
        )
        remarks = list(map(self.worded, prompts.remarks_in(self.activity, notes)))
        self.remarks = [*self.remarks, *remarks]
        if remarks or are_stale:
            self._standing_remarks = remarks
        if any(note.tone is Tone.GOOD for note in notes):
            self.sound = "right"

    # Time

    @contextmanager
    def held(self, *, is_doubtful: bool) -> Iterator[None]:
        """Stop the question's time. If the voice was cut short, that time is also in doubt."""
        if is_doubtful:
            self.activity.doubt_time()
        else:
            self.activity.pause()
        yield
        self.activity.resume()

    def covered(self) -> None:
        self.activity.interrupt()

    def looked_away(self) -> None:
        self.activity.pause_and_hide()
        self.after_action()

    def looked_back(self) -> None:
        self.activity.resume()

    # Speaking

    @property
    def reads_aloud(self) -> bool:
        return super().reads_aloud and not prompts.is_silent(self.activity)

    def words(self) -> Iterable[str]:
        return prompts.words_of(self.prompt, self.visit.device, self._standing_remarks)

    def words_for_a_screen_reader(self) -> Iterable[str]:
        return prompts.shown_in_words(self.prompt, self.visit.device, self._standing_remarks)
