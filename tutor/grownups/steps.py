"""A dialog is a generator. It yields a step, and is sent the reply, or None for going back."""

from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from exercises.errors import Refused
from tutor.reports.tables import Table
from tutor.store.format import Damaged, StoreError
from tutor.store.log import Track

Reply = TypeVar("Reply")


class Choose(NamedTuple):
    """The reply is an option's place. Each option is a label and a detail."""

    question: str
    options: Sequence[tuple[str, str]]
    place: int = 0


class Type(NamedTuple):
    """The reply is what `read` makes of the text. If that refuses, the question stays."""

    question: str
    tip: str = ""
    read: Callable[[str], Any] = str
    is_secret: bool = False


class Show(NamedTuple):
    """Something to read. The reply is the key of an action, where each is a key and a label."""

    title: str
    content: Sequence[str] | Table
    actions: Sequence[tuple[str, str]] = ()


class Say(NamedTuple):
    """A sentence to show with the next step."""

    text: str


class Work(NamedTuple):
    """Something slow. The reply is its result, and a refusal is raised in the dialog."""

    doing: str
    work: Callable[[Track], Any]


class Saved(NamedTuple):
    """A file has been made for the grown-up to have."""

    path: Path


Step = Choose | Type | Show | Say | Work | Saved
Dialog = Generator[Step, Any, Reply]
Option = tuple[str, str, Callable[[], Dialog[None]]]


def menu(question: str, options: Callable[[], Sequence[Option]]) -> Dialog[None]:
    """Offer the options again after each, until the grown-up goes back."""
    place: int | None = 0
    while place is not None:
        offered = options()
        shown = [(label, detail) for label, detail, _ in offered]
        if (place := (yield Choose(question, shown, min(place, len(shown) - 1)))) is not None:
            try:
                yield from offered[place][2]()
            except Damaged:
                raise
            except (Refused, StoreError) as refusal:
                yield Say(str(refusal))


def pick(
    question: str, things: Sequence[Reply], label: Callable[[Reply], str]
) -> Dialog[Reply | None]:
    place = yield Choose(question, [(label(it), "") for it in things])
    return None if place is None else things[place]


def confirm(question: str, yes: str) -> Dialog[bool]:
    """No is the first choice, so that a stray Enter does no harm."""
    place = yield Choose(question, [("No", "change nothing"), ("Yes", yes)])
    return bool(place)
