"""Hold a dialog in plain lines, so that a screen reader reaches all that the screens do."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from getpass import getpass
from typing import Any

from exercises.answers import LONGEST_ANSWER, tidy
from exercises.errors import Refused
from tutor.activities.core.activity import Activity
from tutor.learner.names import loose_key
from tutor.menus import steps
from tutor.menus.conversation import Conversation
from tutor.menus.steps import Change, Dialog, Option
from tutor.menus.visit import BackHome, Visit
from tutor.reports.as_text import lines_of
from tutor.reports.parts import Part
from tutor.reports.table import Table
from tutor.store.errors import StoreError


class _Quit(Exception):
    pass


class LineMenus:
    """`run` takes an activity to its end in line mode."""

    def __init__(self, visit: Visit, run: Callable[[Activity], None]) -> None:
        self._visit = visit
        self._run = run
        self._has_just_played = False
        """If so, the activity has printed how it went."""

    def hold(self, dialog: Dialog[Any]) -> None:
        """Until it ends, or the input does, or someone types quit."""
        conversation = Conversation(dialog, lambda path: f"Saved {path}.")
        reply = None
        with suppress(_Quit):
            while True:
                said, step = conversation.reply(reply)
                print(*said, sep="\n", end="\n" if said else "", flush=True)
                if step is None:
                    return
                try:
                    reply = self._reply_to(step)
                except (BackHome, Refused, StoreError) as error:
                    reply = error

    def _reply_to(self, step: steps.Page | steps.Work) -> Any:
        has_just_played = self._has_just_played
        self._has_just_played = False
        match step:
            case steps.Work():
                print(step.doing, flush=True)
                result = step.work(iter)
                self._visit.household.look()
                return result
            case steps.Choose():
                option = self._choose(step.question, [*step.options, *step.buttons])
                if option and option in step.options:
                    step.point_at(step.options.index(option))
                return option and option.value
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
                return step.activity.is_finished or None
            case steps.Ending() if not has_just_played:
                print(*step.words, sep="\n")
        option = self._choose("What now?", step.buttons)
        return option and option.value

    def _read(self, *, is_secret: bool = False) -> str | None:
        """None for going back. What is typed is judged against the data as it then stands."""
        try:
            text = getpass("> ") if is_secret and sys.stdin.isatty() else input("> ")
        except EOFError:
            raise _Quit from None
        if not sys.stdin.isatty():
            print()
        word = tidy(text := text[:LONGEST_ANSWER])
        if word in ("quit", "exit"):
            raise _Quit
        self._visit.household.look()
        self._visit.check_learner()
        if word != "back":
            self._visit.check_pin(must_see=True)
        return None if word == "back" else text

    def _choose(self, question: str, options: Sequence[Option]) -> Option | None:
        options = [option for option in options if not option.is_hidden]
        print(question)
        for number, option in enumerate(options, 1):
            detail = " ".join(option.detail.split())
            print(f"{number}. {option.label}: {detail}" if detail else f"{number}. {option.label}")
        print("Type a number or a name, or back, or quit.")
        while (text := self._read()) is not None:
            fits = _options_named(options, text)
            if len(fits) == 1:
                return fits[0]
            print(f"Type a number from 1 to {len(options)}, or back, or quit.")
        return None

    def _type(self, step: steps.Type) -> Any:
        others = {button.label: button.value for button in step.buttons}
        print(step.question, *filter(None, [step.tip, step.text and f"It is now {step.text}."]))
        print(f"Or type {' or '.join([*others, 'back'])}.")
        while (text := self._read(is_secret=step.is_secret)) is not None:
            try:
                return others[tidy(text)] if tidy(text) in others else step.read(text)
            except Refused as refusal:
                print(refusal)
        return None

    def _change(self, step: steps.Form) -> Any:
        """A field with a number asks for it, and any other offers its choices."""
        rows = [Option(field.label, field, field.text) for field in step.fields]
        while row := self._choose(step.title, [Option(step.done, True), *rows]):
            if row.value is True or row.value.typed:
                return row.value is True or Change(row.value, None)
            field = row.value
            choices = [Option(text, value) for value, text in field.choices.items()]
            if isinstance(field.value, frozenset):
                choices = [
                    Option(f"× {text}", field.value ^ {value}) for text, value, *_ in choices
                ]
            if choice := self._choose(field.label, choices):
                return Change(field, choice.value)
        return None

    def _show(self, step: steps.Show) -> Any:
        """One tab at a time."""
        while True:
            print(step.title)
            options = list(step.buttons)
            for section in step.in_view:
                lines = (line for part in section.parts for line in _lines(part))
                print(*filter(None, [section.heading, *lines]), sep="\n")
                for table in (part for part in section.parts if isinstance(part, Table)):
                    if step.open_row and table.subjects:
                        options.append(Option("open a row", partial(self._row_of, step, table)))
            tabs = [Option(tab, None) for tab in step.tabs if tab != step.tab]
            option = self._choose("What now?", [*options, *tabs]) if options or tabs else None
            if option is None or option in step.buttons:
                return option and option.value
            if option in tabs:
                step.place.tab = option.label
            elif reply := option.value():
                return reply

    def _row_of(self, step: steps.Show, table: Table) -> Any:
        rows = zip(table.rows, table.subjects, strict=True)
        row = self._choose("Which?", [Option(str(row[0]), subject) for row, subject in rows])
        return row and step.open_row and step.open_row(row.value)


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
    """By its number, or else by its whole label, or else by the start of its label."""
    typed = loose_key(tidy(text)).strip(" .")
    by_number = [option for number, option in enumerate(options, 1) if typed == str(number)]
    by_label = [option for option in options if typed == loose_key(option.label)]
    by_start = [option for option in options if typed and loose_key(option.label).startswith(typed)]
    return by_number or by_label or by_start
