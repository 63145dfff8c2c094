"""Run any activity as plain lines: print what it says, and hand it what is typed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from exercises import pages
from exercises.answers import LONGEST_ANSWER
from exercises.errors import Refused
from exercises.phrases import listed
from tutor.activities.core.activity import Activity
from tutor.activities.core.device import Device
from tutor.activities.core.prompt import Ask, Prompt

_NO_ANSWER = (Ask.READ, Ask.CHEER, Ask.WATCH)
_WORDS_FOR = {
    "hint": ("hint", "h"),
    "skip": ("skip", "i don't know", "i dont know", "don't know", "dont know", "idk"),
    "help": ("help", "?", "rules"),
    "quit": ("quit", "q", "exit"),
    "pause": ("pause", "p"),
    "restart": ("restart", "again", "r"),
    "coach": ("coach", "odds", "o"),
    "undo": ("undo", "back", "take back", "u"),
}
_COMMANDS = {word: command for command, words in _WORDS_FOR.items() for word in words}
_YES_WORDS = ("", "y", "yes", *_WORDS_FOR["restart"])


class LineMode:
    """The front end for pipes and screen readers."""

    def __init__(
        self,
        activity: Activity,
        source: TextIO,
        out: TextIO,
        *,
        offers_menu: bool = False,
        is_in_menu: bool = False,
    ) -> None:
        """With `offers_menu`, typing "menu" ends the activity and sets `wants_menu`.

        With `is_in_menu`, there is no offer to go again, since the menu makes its own.
        """
        self._is_in_menu = is_in_menu
        self._offers_menu = offers_menu
        self.wants_menu = False
        self._activity = activity
        self._source = source
        self._out = out
        self._store = activity.household.store
        self._asked: tuple[object, ...] = ()
        """What identifies the last prompt, so that it is not printed twice."""
        self._last_question = 0, ""
        """The number and the line of the last question that was printed."""
        self.is_interrupted = False
        self._interruptible = False

    @property
    def activity(self) -> Activity:
        """The activity under way. It is replaced when a drill is played again."""
        return self._activity

    def interrupt(self) -> None:
        """Stop for a signal handler. This cuts reading or printing short, but never a move."""
        self._store.database.patience.cut_short()
        self.is_interrupted = True
        if self._interruptible:
            self._interruptible = False
            raise KeyboardInterrupt

    @contextmanager
    def _allowing_interrupts(self) -> Iterator[None]:
        self._interruptible = True
        try:
            yield
        finally:
            self._interruptible = False

    def run(self) -> None:
        """Go on until the activity is over, or the learner quits or the input ends."""
        try:
            with suppress(KeyboardInterrupt):
                if lesson := self._activity.opening_lesson:
                    self._print_lesson(lesson)
                while not self.is_interrupted and self._step():
                    pass
        finally:
            finished = self._activity.prompt.ask is Ask.OVER
            if not finished:
                self._activity.leave()
        with suppress(KeyboardInterrupt):
            if self.is_interrupted:
                self._print("")
            if not finished:
                self._print(self._activity.farewell)

    def _print_lesson(self, lesson: Activity) -> None:
        while lesson.prompt.ask is not Ask.OVER:
            self._print(lesson.prompt.line)
            lesson.go_on()

    def _step(self) -> bool:
        """Print one prompt, and get past it. Returns False when it is time to stop."""
        self._print_notes(self._activity)
        prompt = self._activity.prompt
        self._ask(prompt)
        if prompt.ask is Ask.OVER:
            return self._goes_again()
        if self._needs_input(prompt):
            return self._take_input(prompt)
        try:
            self._activity.go_on()
        except Refused as refusal:
            self._print(str(refusal))
        return True

    def _needs_input(self, prompt: Prompt) -> bool:
        if prompt.ask is Ask.READY and not self._source.isatty():
            return False  # A pipe has nobody to wait for before a clock starts.
        return not (prompt.ask in _NO_ANSWER or prompt.in_lesson)

    def _take_input(self, prompt: Prompt) -> bool:
        """Read a line and act on it. Returns False when it is time to stop."""
        activity = self._activity
        if prompt.ask is Ask.READY:
            self._print("Press Enter when you are ready.")
        text = self._read()
        if text is None:
            return False
        word = _as_word(text)
        command = _COMMANDS.get(word)
        self.wants_menu = self._offers_menu and word == "menu"
        if command == "quit" or self.wants_menu:
            return False
        activity.household.reload()
        try:
            self._obey(prompt, text, command)
        except Refused as refusal:
            has_several_marks = prompt.ask is Ask.MARKS and not command and len(text.split()) > 1
            advice = " Type the whole line again." if has_several_marks else ""
            self._print(f"{refusal}{advice}")
        if news := activity.news_of_learners:
            self._print_notes(activity)
            self._print(news)
            return False
        return True

    def _print_notes(self, activity: Activity) -> None:
        for note in activity.take_notes():
            self._print(note.text)

    @property
    def _can_restart(self) -> bool:
        if self._activity.household.is_piped or self._is_in_menu:
            return False
        return bool(self._activity.again)

    def _goes_again(self) -> bool:
        """Offer to play a finished drill again, and restart it if the learner says yes."""
        if not self._can_restart:
            return False
        self._print("Press Enter to go again, or type quit.")
        text = self._read()
        if text is None or _as_word(text) not in _YES_WORDS:
            return False
        self._restart()
        return True

    def _restart(self) -> None:
        assert self._activity.again
        self._activity = self._activity.again()
        self._asked = ()
        self._last_question = (0, "")

    def _obey(self, prompt: Prompt, text: str, command: str | None) -> None:
        """Carry out the command. With no command, the text is the answer."""
        activity = self._activity
        self._leave_out_any_sleep()
        if command == "restart" and self._can_restart:
            self._restart()
        elif activity.is_late:
            self._print("That came after the time ran out, so it does not count.")
            activity.time_up()
        elif command == "help":
            self._help(prompt)
        elif command == "pause" and activity.countdown:
            activity.pause_and_hide()
        elif command == "pause" and prompt.ask is not Ask.READY:
            self._print("No clock is running, so take your time.")
        elif command == "undo":
            activity.take_back()
        elif command == "coach":
            work_out_advice = activity.coach()
            self._print("\n".join(work_out_advice().lines))
        elif prompt.ask is Ask.READY:
            activity.go_on()
        elif command == "hint":
            activity.hint()
        elif command == "skip":
            activity.skip()
        else:
            activity.answer(text)

    def _leave_out_any_sleep(self) -> None:
        """If the computer slept, tell the activity that the learner looked away at that moment."""
        clock = self._activity.household.clock
        if asleep_at := clock.take_sleep():
            with clock.input_from(asleep_at):
                self._activity.interrupt()
            self._activity.resume()

    def _help(self, prompt: Prompt) -> None:
        """Print the help page, and pause any clock while it is read."""
        activity = self._activity
        markdown = pages.page(activity.help_page, activity.household.dice, Device.LINES)
        self._print(pages.unmarked(markdown))
        timed = bool(activity.countdown)
        self._print(_how_to_answer(prompt, timed=timed, can_restart=self._can_restart))
        if activity.countdown:
            activity.pause_and_hide()

    def _ask(self, prompt: Prompt) -> None:
        """A question is printed once, however many tries or hints it takes."""
        asking = prompt.ask, prompt.text, prompt.arithmetic, self._activity.moves
        if asking != self._asked and prompt.line:
            self._print_prompt(prompt)
        self._asked = asking

    def _print_prompt(self, prompt: Prompt) -> None:
        """A numbered question is labeled with its number, or with "Again" if it has come back."""
        line = prompt.line
        if prompt.number:
            question = prompt.number, prompt.line
            label = "Again" if question == self._last_question else f"Question {prompt.number}"
            line = f"{label}: {line}"
            self._last_question = question
        self._print(f"{prompt.preface}\n{line}".lstrip("\n"))

    def _read(self) -> str | None:
        """One line, or None at the end of the input."""
        with self._allowing_interrupts():
            if self.is_interrupted:
                return None
            is_keyboard = self._source is sys.stdin and self._source.isatty()
            if is_keyboard and self._out.isatty():
                return self._read_with_editing()
            return self._read_plainly()

    def _read_with_editing(self) -> str | None:
        with suppress(ImportError):  # A Windows console does its own editing.
            import readline  # noqa: F401 - importing it is what turns editing on

        try:
            return input("> ")
        except EOFError:
            self._out.write("\n")
            return None

    def _read_plainly(self) -> str | None:
        """Read a line from a pipe or a file. Whatever is past the longest answer is dropped."""
        self._out.write("> ")
        self._out.flush()
        line = self._source.readline(LONGEST_ANSWER + 2)
        rest = line
        while rest and not rest.endswith("\n"):
            rest = self._source.readline(LONGEST_ANSWER)
        self._out.write("\n")
        return line.rstrip("\r\n") if line else None

    def _print(self, text: str) -> None:
        with self._allowing_interrupts():
            print(text, file=self._out, flush=True)


def _how_to_answer(prompt: Prompt, *, timed: bool, can_restart: bool) -> str:
    """Say what to type, naming only the commands that work at this prompt."""
    offered = {
        "hint": prompt.can_hint,
        "skip": prompt.can_skip,
        "pause": timed,
        "coach": prompt.can_coach,
        "undo": prompt.can_take_back,
        "restart": can_restart,
        "quit": True,
    }
    what = "all your numbers on one line, or none," if prompt.ask is Ask.MARKS else "your answer"
    words = listed((word for word, works in offered.items() if works), "or")
    return f"Type {what} and press Enter. You can also type {words}."


def _as_word(text: str) -> str:
    """Tidy what was typed, so that it can be looked up as a command."""
    lowered = text.casefold().replace("’", "'")
    return " ".join(lowered.split()).strip(".!\ufeff")
