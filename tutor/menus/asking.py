"""The usual ways to ask: a menu, a pick from a list, a yes or no, and a slow read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from exercises.errors import Refused
from tutor.menus.steps import Choose, Dialog, Option, Page, Place, Say, Show, Task, Work
from tutor.store.errors import CannotGoOn, StoreError
from tutor.store.log import Track

Thing = TypeVar("Thing")
TICKED = "✓ picked"


def following(build: Callable[[], Page], place: Place | None = None) -> Page:
    """A page that is built again whenever the data changes."""
    kept = place or Place()

    def built() -> Page:
        return replace(build(), place=kept, build_again=built)

    return built()


def doing(task: Task) -> Dialog[Any]:
    """A refusal ends it, and is said on the page that comes next."""
    try:
        dialog = task()
        return (yield from dialog) if dialog else None
    except CannotGoOn:
        raise
    except (Refused, StoreError) as refusal:
        yield Say(str(refusal))
        return None


def menu(
    build: Callable[[], Page],
    place: Place | None = None,
    prepare: Callable[[], Dialog[bool]] | None = None,
) -> Dialog[None]:
    """Do the task that is chosen, and ask again, until the user goes back or a task gives True.

    Before each asking, `prepare` does any slow reading, and says whether to go on.
    """
    place = place or Place()
    while not prepare or (yield from prepare()):
        task = yield following(build, place)
        if task is None or (yield from doing(task)) is True:
            return


def pick(
    question: str,
    things: Callable[[], Sequence[Thing]],
    label: Callable[[Thing], str],
    detail: Callable[[Thing], str] = lambda _: "",
    *,
    start_at: str = "",
) -> Dialog[Thing | None]:
    def build() -> Choose:
        options = [Option(label(thing), thing, detail(thing)) for thing in things()]
        return Choose(question, options, is_of_names=True)

    chosen: Thing | None = yield following(build, Place(start_at))
    return chosen


def picking_some(
    question: str, options: Callable[[], Sequence[Option]], all_label: str
) -> Dialog[list[Any] | None]:
    """The values of those that were ticked. An empty list means all of them."""
    ticked: list[Any] = []
    done = object()

    def build() -> Choose:
        first = Option(all_label, (done,), "or pick some")
        if ticked:
            first = Option("Go on", (done,), f"with these {len(ticked)}")
        # A reply is wrapped, since an option's own value may be empty.
        rest = [
            Option(
                option.label, (option.value,), TICKED if option.value in ticked else option.detail
            )
            for option in options()
        ]
        return Choose(question, [first, *rest], is_of_names=True, first_goes_on=True)

    place = Place()
    while reply := (yield following(build, place)):
        [value] = reply
        if value is done:
            return ticked
        if value in ticked:
            ticked.remove(value)
        else:
            ticked.append(value)
    return None


def confirm(question: str, yes: str, no: str = "change nothing") -> Dialog[bool]:
    """No is the first choice, so that a stray Enter does no harm."""
    options = [Option("No", False, no, "n"), Option("Yes", True, yes, "y")]
    return bool((yield Choose(question, options)))


def wants_undo(done: str) -> Dialog[bool]:
    return bool((yield Choose(done, [Option("Done", False), Option("Undo", True, "put it back")])))


class SlowReading(Generic[Thing]):
    """Something that takes long to read, kept until its `version` changes."""

    def __init__(self, version: Callable[[], object], read: Callable[[Track], Thing]) -> None:
        self._version = version
        self._read = read
        self._kept: tuple[object, Thing] | None = None

    @property
    def _is_fresh(self) -> bool:
        return self._kept is not None and self._kept[0] == self._version()

    def get(self, track: Track = iter) -> Thing:
        if not (self._kept and self._is_fresh):
            self._kept = self._version(), self._read(track)
        return self._kept[1]

    def prepare(self) -> Dialog[bool]:
        """False if the user would not wait."""
        if self._is_fresh:
            return True
        return (yield Work("Reading the answers…", self.get, can_be_left=True)) is not None


def reading_lines(title: str, lines: Sequence[str], yes: str = "") -> Dialog[bool]:
    """With `yes`, that is a button, and the result says whether it was chosen."""
    from tutor.reports.parts import Section, Words

    buttons = [Option(yes, True, key="y")] if yes else []
    return bool((yield Show([Section("", list(map(Words, lines)))], title=title, buttons=buttons)))
