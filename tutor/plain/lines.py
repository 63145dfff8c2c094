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
_WORDS = {
    "hint": ("hint", "h"),
    "skip": ("skip", "i don't know", "i dont know", "don't know", "dont know", "idk"),
    "help": ("help", "?", "rules"),
    "quit": ("quit", "q", "exit"),
    "pause": ("pause", "p"),
    "restart": ("restart", "again", "r"),
    "coach": ("coach", "odds", "o"),
    "undo": ("undo", "back", "take back", "u"),
}
_COMMANDS = {word: command for command, words in _WORDS.items() for word in words}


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
        """A menu gives any opening lesson, and offers to go again, by itself."""
        self._is_in_menu = is_in_menu
        self._offers_menu = offers_menu
        self.wants_menu = False
        self._activity = activity
        self._source = source
        self._out = out
        self._store = activity.household.store
        self._asked: tuple[object, ...] = ()
        self._last_question = 0, ""
        self.is_interrupted = self._interruptible = False

    @property
    def activity(self) -> Activity:
        """A drill that is played again is a new one."""
        return self._activity

    def interrupt(self) -> None:
        """For a signal handler. It breaks into reading or printing, but never into a move."""
        self._store.database.patience.cut_short()
        self.is_interrupted = True
        if self._interruptible:
            self._interruptible = False
            raise KeyboardInterrupt

    @contextmanager
    def _waiting(self) -> Iterator[None]:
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
                    while lesson.prompt.ask is not Ask.OVER:
                        self._print(lesson.prompt.line)
                        lesson.go_on()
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

    def _step(self) -> bool:
        activity = self._activity
        for note in activity.take_notes():
            self._print(note.text)
        prompt = activity.prompt
        self._ask(prompt)
        if prompt.ask is Ask.OVER:
            return self._goes_again()
        # A pipe has nobody to wait for before a clock starts.
        unwatched = prompt.ask is Ask.READY and not self._source.isatty()
        if prompt.ask in _NO_ANSWER or prompt.in_lesson or unwatched:
            try:
                activity.go_on()
            except Refused as refusal:
                self._print(str(refusal))
            return True
        if prompt.ask is Ask.READY:
            self._print("Press Enter when you are ready.")
        text = self._read()
        command = "quit" if text is None else _COMMANDS.get(_word(text))
        self.wants_menu = self._offers_menu and _word(text or "") == "menu"
        if text is None or command == "quit" or self.wants_menu:
            return False
        activity.household.look()
        try:
            self._obey(prompt, text, command)
        except Refused as refusal:
            whole = prompt.ask is Ask.MARKS and not command and len(text.split()) > 1
            self._print(f"{refusal} Type the whole line again." if whole else str(refusal))
        if news := next(filter(None, map(self._store.what_became_of, activity.learners)), ""):
            for note in activity.take_notes():
                self._print(note.text)
            self._print(news)
            return False
        return True

    @property
    def _can_restart(self) -> bool:
        return bool(self._activity.again) and not (
            self._activity.household.is_piped or self._is_in_menu
        )

    def _goes_again(self) -> bool:
        if not self._can_restart:
            return False
        self._print("Press Enter to go again, or type quit.")
        text = self._read()
        if wanted := text is not None and _word(text) in ("", "y", "yes", *_WORDS["restart"]):
            self._restart()
        return wanted

    def _restart(self) -> None:
        assert self._activity.again
        self._activity = self._activity.again()
        self._asked = ()
        self._last_question = (0, "")

    def _obey(self, prompt: Prompt, text: str, command: str | None) -> None:
        activity = self._activity
        clock = self._activity.household.clock
        if asleep_at := clock.take_sleep():
            with clock.input_from(asleep_at):
                activity.interrupt()
            activity.resume()
        if command == "restart" and self._can_restart:
            self._restart()
        elif activity.late:
            self._print("That came after the time ran out, so it does not count.")
            activity.time_up()
        elif command == "help":
            dice = activity.household.dice
            self._print(pages.unmarked(pages.page(activity.help_page, dice, Device.LINES)))
            self._print(_how(prompt, timed=bool(activity.countdown), can_restart=self._can_restart))
            if activity.countdown:
                activity.hold()
        elif command == "pause" and activity.countdown:
            activity.hold()
        elif command == "pause" and prompt.ask is not Ask.READY:
            self._print("No clock is running, so take your time.")
        elif command == "undo":
            activity.take_back()
        elif command == "coach":
            self._print("\n".join(activity.coach()().lines))
        elif prompt.ask is Ask.READY:
            activity.go_on()
        elif command == "hint":
            activity.hint()
        elif command == "skip":
            activity.skip()
        else:
            activity.answer(text)

    def _ask(self, prompt: Prompt) -> None:
        """A question is printed once, however many tries or hints it takes."""
        asking = prompt.ask, prompt.text, prompt.arithmetic, self._activity.moves
        if asking != self._asked and prompt.line:
            question = prompt.number, prompt.line
            label = "Again" if question == self._last_question else f"Question {prompt.number}"
            line = f"{label}: {prompt.line}" if prompt.number else prompt.line
            self._print(f"{prompt.preface}\n{line}".lstrip("\n"))
            if prompt.number:
                self._last_question = question
        self._asked = asking

    def _read(self) -> str | None:
        """One line, or None at the end of the input."""
        with self._waiting():
            if self.is_interrupted:
                return None
            on_terminal = self._source is sys.stdin and self._source.isatty() and self._out.isatty()
            return self._read_with_editing() if on_terminal else self._read_plainly()

    def _read_with_editing(self) -> str | None:
        with suppress(ImportError):  # A Windows console does its own editing.
            import readline  # noqa: F401 - importing it is what turns editing on

        try:
            return input("> ")
        except EOFError:
            self._out.write("\n")
            return None

    def _read_plainly(self) -> str | None:
        """What is past the longest answer is dropped."""
        self._out.write("> ")
        self._out.flush()
        line = rest = self._source.readline(LONGEST_ANSWER + 2)
        while rest and not rest.endswith("\n"):
            rest = self._source.readline(LONGEST_ANSWER)
        self._out.write("\n")
        return line.rstrip("\r\n") if line else None

    def _print(self, text: str) -> None:
        with self._waiting():
            print(text, file=self._out, flush=True)


def _how(prompt: Prompt, *, timed: bool, can_restart: bool) -> str:
    """Only what works at this prompt."""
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


def _word(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split()).strip(".!\ufeff")
