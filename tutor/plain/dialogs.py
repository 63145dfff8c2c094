"""Run a dialog in plain lines, so that a screen reader reaches all that the screens do."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from getpass import getpass
from typing import Any

from exercises.answers import LONGEST_ANSWER, tidy
from exercises.errors import Refused
from tutor.activities.core.activity import Activity
from tutor.household.field import Field
from tutor.learner.names import loose_key
from tutor.menus import steps
from tutor.menus.conversation import Conversation
from tutor.menus.steps import Dialog, FieldChange, Option
from tutor.menus.visit import BackHome, Visit
from tutor.reports.as_text import lines_of
from tutor.reports.parts import Part, Section
from tutor.reports.table import Table
from tutor.store.errors import StoreError

_END_OF_LIST = "done"


class _Quit(Exception):
    """Someone typed quit, or the input ended."""


class LineMenus:
    """Prints each step of a dialog, and reads its reply."""

    def __init__(self, visit: Visit, run: Callable[[Activity], None]) -> None:
        """`run` takes an activity to its end in line mode."""
        self._visit = visit
        self._run = run
        self._has_just_played = False
        """Whether the last step was an activity, which has then printed how it went."""

    def run(self, dialog: Dialog[Any]) -> None:
        """Run the dialog until it ends, or the input ends, or someone types quit."""
        conversation = Conversation(dialog, lambda path: f"Saved {path}.")
        reply = None
        with suppress(_Quit):
            while True:
                sentences, step = conversation.reply(reply)
                for sentence in sentences:
                    print(sentence, flush=True)
                if step is None:
                    return
                try:
                    reply = self._reply_to(step)
                except (BackHome, Refused, StoreError) as error:
                    reply = error

    def _reply_to(self, step: steps.Page | steps.SlowWork) -> Any:
        """Show one step, and return its reply. None means going back."""
        has_just_played = self._has_just_played
        self._has_just_played = False
        match step:
            case steps.SlowWork():
                print(step.doing, flush=True)
                result = step.work(iter)
                self._visit.household.reload()
                return result
            case steps.Choose():
                return self._choose_option(step)
            case steps.Type():
                return self._type(step)
            case steps.Form():
                return self._change(step)
            case steps.Show():
                return self._show(step)
            case steps.Play():
                self._run(step.activity)
                self._has_just_played = True
                self._visit.check_learner()
                return True if step.activity.is_finished else None
            case steps.Ending() if not has_just_played:
                print(*step.words, sep="\n")
        option = self._choose("What now?", step.buttons)
        return option.value if option else None

    def _read(self, *, is_secret: bool = False) -> str | None:
        """Read a line, and reload the data so that it is judged afresh. None means going back."""
        try:
            text = getpass("> ") if is_secret and sys.stdin.isatty() else input("> ")
        except EOFError:
            raise _Quit from None
        if not sys.stdin.isatty():
            print()
        text = text[:LONGEST_ANSWER]
        word = tidy(text)
        if word in ("quit", "exit"):
            raise _Quit
        self._visit.household.reload()
        self._visit.check_learner()
        if word == "back":
            return None
        self._visit.check_pin(must_see=True)
        return text

    def _choose_option(self, step: steps.Choose) -> Any:
        """Nothing is pointed at in line mode, so a button that acts on one option asks which."""
        while option := self._choose(step.question, [*step.options, *step.buttons]):
            meant: Option | None = option
            if option.asks_which and len(step.options) > 1:
                meant = self._choose(option.asks_which, step.options)
            if meant is None:
                continue
            if meant in step.options:
                step.point_at(step.options.index(meant))
            return option.value
        return None

    def _choose(self, question: str, options: Sequence[Option]) -> Option | None:
        """List the options, and ask until exactly one is named. None means going back."""
        options = [option for option in options if not option.is_hidden]
        print(question)
        for number, option in enumerate(options, 1):
            line = f"{number}. {option.label}"
            if detail := " ".join(option.detail.split()):
                line += f": {detail}"
            print(line)
        print("Type a number or a name, or back, or quit.")
        while (text := self._read()) is not None:
            fits = _options_named(options, text)
            if len(fits) == 1:
                return fits[0]
            print(f"Type a number from 1 to {len(options)}, or back, or quit.")
        return None

    def _type(self, step: steps.Type) -> Any:
        """Ask until the text is accepted. Typing a button's label presses that button."""
        buttons = {button.label: button.value for button in step.buttons}
        sentences = [step.question]
        if step.tip:
            sentences.append(step.tip)
        if step.text:
            sentences.append(f"It is now {step.text}.")
        # On a pipe, each question takes exactly one line.
        takes_several_lines = step.is_a_list and sys.stdin.isatty()
        if takes_several_lines:
            sentences.append(f"Then type {_END_OF_LIST} on a line of its own.")
        print(*sentences)
        other_words = " or ".join([*buttons, "back"])
        print(f"Or type {other_words}.")
        while (text := self._read(is_secret=step.is_secret)) is not None:
            if tidy(text) in buttons:
                return buttons[tidy(text)]
            if takes_several_lines and (text := self._whole_list(text)) is None:
                return None
            try:
                return step.read(text)
            except Refused as refusal:
                print(refusal)
        return None

    def _whole_list(self, first_line: str) -> str | None:
        """Read on to the list's end, since a paste arrives a line at a time. None is going back."""
        lines = [first_line]
        while tidy(lines[-1]) != _END_OF_LIST:
            line = self._read()
            if line is None:
                return None
            lines.append(line)
        return "\n".join(lines[:-1])

    def _change(self, step: steps.Form) -> Any:
        """Ask which field to change, and then for its value. A number is left to the dialog."""
        done = Option(step.done, True)
        rows = [Option(field.label, field, field.text) for field in step.fields]
        while row := self._choose(step.title, [done, *rows]):
            if row is done:
                return True
            field = row.value
            if field.typed:
                return FieldChange(field, None)
            if choice := self._choose(field.label, _choices_for(field)):
                return FieldChange(field, choice.value)
        return None

    def _show(self, step: steps.Show) -> Any:
        """Print one tab at a time, and offer the buttons, the tables' rows and the other tabs."""
        while True:
            print(step.title)
            for section in step.in_view:
                _print_section(section)
            tabs = [Option(tab, None) for tab in step.tabs if tab != step.tab]
            options = [*step.buttons, *self._row_openers(step), *tabs]
            if not options:
                return None
            option = self._choose("What now?", options)
            if option is None:
                return None
            if option in step.buttons:
                return option.value
            if option in tabs:
                step.place.tab = option.label
            elif reply := self._open_a_row(step, table=option.value):
                return reply

    def _row_openers(self, step: steps.Show) -> Iterator[Option]:
        """Yield an option for each table in view whose rows open. Its value is the table."""
        for section in step.in_view:
            for part in section.parts:
                if step.open_row and isinstance(part, Table) and part.subjects:
                    yield Option("open a row", part)

    def _open_a_row(self, step: steps.Show, table: Table) -> Any:
        """Ask which row, by its first cell. Returns the step's reply, or None for going back."""
        rows = zip(table.rows, table.subjects, strict=True)
        options = [Option(str(row[0]), subject) for row, subject in rows]
        chosen = self._choose("Which?", options)
        if chosen and step.open_row:
            return step.open_row(chosen.value)
        return None


def _choices_for(field: Field) -> list[Option]:
    """In a field that holds a set of times tables, choosing one turns it on or off."""
    sign = "× " if isinstance(field.value, frozenset) else ""
    options = []
    for choice, text in field.choices.items():
        options.append(Option(sign + text, field.value_after_choosing(choice)))
    return options


def _print_section(section: Section) -> None:
    lines = [section.heading]
    for part in section.parts:
        lines += _lines(part)
    print(*filter(None, lines), sep="\n")


def _lines(part: Part) -> Iterator[str]:
    """A table is read out a row at a time, each cell with its heading."""
    if not isinstance(part, Table):
        yield from lines_of(part)
        return
    for row in part.rows:
        cells = zip(part.columns, row, strict=True)
        yield ", ".join(f"{name} {cell}" for name, cell in cells if cell != "") + "."
    yield part.footnote


def _options_named(options: Sequence[Option], text: str) -> list[Option]:
    """Find the options that the text names: by number, or else by label, or else by its start."""
    typed = loose_key(tidy(text)).strip(" .")
    for number, option in enumerate(options, 1):
        if typed == str(number):
            return [option]
    by_label = [option for option in options if typed == loose_key(option.label)]
    if by_label or not typed:
        return by_label
    return [option for option in options if loose_key(option.label).startswith(typed)]
