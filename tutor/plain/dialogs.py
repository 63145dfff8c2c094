"""Hold a dialog in plain lines."""

import sys
from collections.abc import Callable
from contextlib import suppress
from getpass import getpass
from typing import Any, assert_never

from exercises.answers import LONGEST_ANSWER, tidy
from exercises.errors import Refused
from tutor.grownups.steps import Choose, Dialog, Saved, Say, Show, Step, Type, Work
from tutor.learner.names import loose_key
from tutor.reports.tables import Table
from tutor.store.format import StoreError


class _Quit(Exception):
    pass


def hold(dialog: Dialog[Any], look: Callable[[], None]) -> None:
    """Until it ends, or the input does, or someone types quit. `look` notices other windows."""
    with suppress(StopIteration, _Quit):
        step = next(dialog)
        while True:
            try:
                reply = _reply_to(step)
            except (Refused, StoreError) as refusal:
                step = dialog.throw(refusal)
            else:
                look()
                step = dialog.send(reply)


def _reply_to(step: Step) -> Any:
    match step:
        case Say():
            print(step.text)
        case Saved():
            print(f"Saved {step.path}.")
        case Work():
            if step.doing:
                print(step.doing, flush=True)
            return step.work(iter)
        case Choose():
            return _choose(step.question, step.current_options())
        case Show():
            return _show(step)
        case Type():
            return _type(step)
        case _:
            assert_never(step)
    return None


def _read(*, is_secret: bool = False) -> str | None:
    """None for going back."""
    try:
        text = getpass("> ") if is_secret and sys.stdin.isatty() else input("> ")
    except EOFError:
        raise _Quit from None
    if not sys.stdin.isatty():
        print()
    word = tidy(text := text[:LONGEST_ANSWER])
    if word in ("quit", "exit"):
        raise _Quit
    return None if word == "back" else text


def _choose(question: str, options: Any) -> int | None:
    print(question)
    for number, (label, detail) in enumerate(options, 1):
        print(f"{number}. {label}{': ' * bool(detail)}{detail}")
    print("Type a number or a name, or back, or quit.")
    while (text := _read()) is not None:
        typed, labels = loose_key(tidy(text)).strip(" ."), [loose_key(it) for it, _ in options]
        fits = (
            [at for at in range(len(labels)) if typed == str(at + 1)]
            or [at for at, label in enumerate(labels) if typed == label]
            or [at for at, label in enumerate(labels) if typed and label.startswith(typed)]
        )
        if len(fits) == 1:
            return fits[0]
        print(f"Type a number from 1 to {len(options)}, or back, or quit.")
    return None


def _show(step: Show) -> str | None:
    """A table is read out a row at a time, each cell with its heading."""
    lines = step.content
    if isinstance(lines, Table):
        rows = (zip(lines.columns, row, strict=True) for row in lines.rows)
        told = (
            ", ".join(f"{name} {cell}" for name, cell in row if cell != "") + "." for row in rows
        )
        lines = [*told, lines.footnote]
    print(step.title, *filter(None, lines), sep="\n")
    place = _choose("What now?", [(it, "") for _, it in step.actions]) if step.actions else None
    return None if place is None else step.actions[place][0]


def _type(step: Type) -> Any:
    print(step.question, *filter(None, [step.tip]), "Or type back.")
    while (text := _read(is_secret=step.is_secret)) is not None:
        try:
            return step.read(text)
        except Refused as refusal:
            print(refusal)
    return None
