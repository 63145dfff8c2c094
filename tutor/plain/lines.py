"""Run any activity as plain lines: print what it says, and hand it what is typed."""

import re
from typing import TextIO

import content
from exercises.answers import LONGEST_ANSWER
from exercises.errors import Refused
from tutor.activities.activity import Activity
from tutor.activities.prompt import Ask, Prompt

_NO_ANSWER = (Ask.READ, Ask.CHEER, Ask.WATCH)
_WORDS = {
    "hint": ("hint", "h"),
    "skip": ("skip", "i don't know", "i dont know", "don't know", "dont know", "idk"),
    "help": ("help", "?", "rules"),
    "quit": ("quit", "q", "exit"),
    "pause": ("pause", "p"),
    "coach": ("coach", "odds", "o"),
    "undo": ("undo", "back", "take back", "u"),
}
_COMMANDS = {word: command for command, words in _WORDS.items() for word in words}
_HOW = "Type your answer and press Enter. You can also type hint, skip, pause, help or quit."


class LineMode:
    def __init__(self, activity: Activity, source: TextIO, out: TextIO) -> None:
        self._activity, self._source, self._out = activity, source, out
        self._store = activity.household.store
        self._asked: tuple[object, ...] = ()
        self._last_question = ""
        self._warned = False

    def run(self) -> None:
        """Go on until the activity is over, or the learner quits or the input ends."""
        self._store.warm_up()
        try:
            while self._step():
                pass
        except KeyboardInterrupt:
            self._print("")
        finally:
            finished = self._activity.prompt.ask is Ask.OVER
            if not finished:
                self._activity.leave()
        if not finished:
            self._print(self._activity.farewell)

    def _step(self) -> bool:
        activity = self._activity
        for note in activity.take_notes():
            self._print(note.text)
        self._await_save()
        prompt = activity.prompt
        self._ask(prompt)
        if prompt.ask is Ask.OVER:
            return False
        # A pipe has nobody to wait for before a clock starts.
        unwatched = prompt.ask is Ask.READY and not self._source.isatty()
        if prompt.ask in _NO_ANSWER or prompt.in_lesson or unwatched:
            activity.go_on()
            return True
        if prompt.ask is Ask.READY:
            self._print("Press Enter when you are ready.")
        text = self._read()
        command = "quit" if text is None else _COMMANDS.get(_word(text))
        if text is None or command == "quit":
            return False
        try:
            self._obey(prompt, text, command)
        except Refused as refusal:
            whole = prompt.ask is Ask.MARKS and not command and len(text.split()) > 1
            self._print(f"{refusal} Type the whole line again." if whole else str(refusal))
        return True

    def _obey(self, prompt: Prompt, text: str, command: str | None) -> None:
        activity = self._activity
        if activity.late:
            self._print("That came after the time ran out, so it does not count.")
            activity.time_up()
        elif command == "help":
            self._print(_unmarked(content.page(activity.help_page)))
            self._print(_HOW)
            if activity.countdown:
                activity.hold()
        elif command == "pause" and activity.countdown:
            activity.hold()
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
            again = prompt.line == self._last_question
            self._print(
                re.sub(r"(?m)^Question \d+:", "Again:", prompt.line) if again else prompt.line
            )
            if re.search(r"(?m)^Question \d+:", prompt.line):
                self._last_question = prompt.line
        self._asked = asking

    def _await_save(self) -> None:
        saved = self._store.settle()
        if saved == self._warned:
            self._print("Saved now." if saved else self._store.warning)
        self._warned = not saved

    def _read(self) -> str | None:
        """One line, or None at the end of the input. What is past the longest answer is dropped."""
        self._out.write("> ")
        self._out.flush()
        line = rest = self._source.readline(LONGEST_ANSWER + 2)
        while rest and not rest.endswith("\n"):
            rest = self._source.readline(LONGEST_ANSWER)
        if not (line.endswith("\n") and self._source.isatty() and self._out.isatty()):
            self._out.write("\n")
        return line.rstrip("\r\n") if line else None

    def _print(self, text: str) -> None:
        print(text, file=self._out, flush=True)


def _word(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split()).strip(".!\ufeff")


def _unmarked(markdown: str) -> str:
    return re.sub(r"^#+ |^> |\*\*|`", "", markdown, flags=re.MULTILINE)
