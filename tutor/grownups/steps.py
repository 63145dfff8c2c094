"""A dialog is a generator. It yields a step, and is sent the reply, or None for going back."""

from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from exercises.errors import Refused
from tutor.reports.tables import Table
from tutor.store.format import Damaged, StoreError
from tutor.store.log import Track

Reply = TypeVar("Reply")
Thing = TypeVar("Thing")


class Choose(NamedTuple):
    """The reply is an option's place. Each option is a label and a detail."""

    question: str
    options: Sequence[tuple[str, str]] | Callable[[], Sequence[tuple[str, str]]]
    """A function is asked again whenever the data changes, and the reply is to its last answer."""
    place: int = 0

    def current_options(self) -> Sequence[tuple[str, str]]:
        return self.options() if callable(self.options) else self.options


class Type(NamedTuple):
    """The reply is what `read` makes of the text. If that refuses, the question stays.

    In a guarded dialog `read` must change nothing, since the PIN is checked after it.
    """

    question: str
    tip: str = ""
    read: Callable[[str], Any] = str
    is_secret: bool = False
    is_needless: Callable[[], bool] = bool
    """Whether a change elsewhere has settled the question. The reply is then True."""


class Show(NamedTuple):
    """Something to read. The reply is the key of an action, where each is a key and a label."""

    title: str
    content: Sequence[str] | Table
    actions: Sequence[tuple[str, str]] = ()
    read_again: Callable[[], Table] | None = None
    """For a table that should follow the data. It may be slow."""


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


class Offer(Generic[Thing]):
    """Things to choose from, which may change while they are on show."""

    def __init__(
        self, things: Callable[[], Sequence[Thing]], words: Callable[[Thing], tuple[str, str]]
    ) -> None:
        self._things, self._words = things, words
        self.shown: Sequence[Thing] = ()

    def __call__(self) -> list[tuple[str, str]]:
        self.shown = self._things()
        return list(map(self._words, self.shown))


def menu(
    question: str, options: Callable[[], Sequence[Option]], news: Callable[[], str] = str
) -> Dialog[None]:
    """Offer the options again after each, until the grown-up goes back. Any `news` comes first."""
    offer = Offer(options, lambda option: option[:2])
    place: int | None = 0
    while place is not None:
        if said := news():
            yield Say(said)
        if (place := (yield Choose(question, offer, place))) is not None:
            try:
                yield from offer.shown[place][2]()
            except Damaged:
                raise
            except (Refused, StoreError) as refusal:
                yield Say(str(refusal))


def pick(
    question: str,
    things: Callable[[], Sequence[Thing]],
    label: Callable[[Thing], str],
    detail: Callable[[Thing], str] = lambda _: "",
) -> Dialog[Thing | None]:
    offer = Offer(things, lambda thing: (label(thing), detail(thing)))
    place = yield Choose(question, offer)
    return None if place is None else offer.shown[place]


def confirm(question: str, yes: str) -> Dialog[bool]:
    """No is the first choice, so that a stray Enter does no harm."""
    place = yield Choose(question, [("No", "change nothing"), ("Yes", yes)])
    return bool(place)
