"""The usual ways to ask: a menu, a pick from a list, a yes or no, and a slow read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from exercises.errors import Refused
from tutor.menus.steps import Choose, Dialog, Option, Page, Place, Say, Show, SlowWork, Task
from tutor.store.errors import CannotGoOn, StoreError
from tutor.store.log import Track

Thing = TypeVar("Thing")
TICKED = "✓ picked"


def live_page(build: Callable[[], Page], place: Place | None = None) -> Page:
    """A page that is built again whenever the data changes."""
    lasting_place = place or Place()

    def build_again() -> Page:
        return replace(build(), place=lasting_place, build_again=build_again)

    return build_again()


def doing(task: Task) -> Dialog[Any]:
    """Run a task, and return its result. A refusal ends it, and is said on the next page."""
    try:
        dialog = task()
        if not dialog:
            return None
        return (yield from dialog)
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
    while True:
        if prepare and not (yield from prepare()):
            return
        task = yield live_page(build, place)
        if task is None:
            return
        result = yield from doing(task)
        if result is True:
            return


def pick(
    question: str,
    things: Callable[[], Sequence[Thing]],
    label: Callable[[Thing], str],
    detail: Callable[[Thing], str] = lambda _: "",
    *,
    start_at: str = "",
) -> Dialog[Thing | None]:
    """Ask for one of some things. `start_at` is the label to point at first."""

    def build() -> Choose:
        options = [Option(label(thing), thing, detail(thing)) for thing in things()]
        return Choose(question, options, is_of_names=True)

    chosen: Thing | None = yield live_page(build, Place(start_at))
    return chosen


def pick_several(
    question: str, options: Callable[[], Sequence[Option]], all_label: str
) -> Dialog[list[Any] | None]:
    """Returns the values of the options ticked: an empty list for all, or None for going back."""
    ticked: list[Any] = []
    done = object()

    # Each value is wrapped in a tuple, so that an empty one is not taken for going back.
    def build() -> Choose:
        first = Option(all_label, (done,), "or pick some")
        if ticked:
            first = Option("Go on", (done,), f"with these {len(ticked)}")
        shown = [first]
        for option in options():
            detail = TICKED if option.value in ticked else option.detail
            shown.append(Option(option.label, (option.value,), detail))
        return Choose(question, shown, is_of_names=True, first_goes_on=True)

    place = Place()
    while reply := (yield live_page(build, place)):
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
    """Say what was `done`, and offer to undo it."""
    options = [Option("Done", False), Option("Undo", True, "put it back")]
    return bool((yield Choose(done, options)))


class SlowReading(Generic[Thing]):
    """Something that takes long to read, kept until its `version` changes."""

    def __init__(self, version: Callable[[], object], read: Callable[[Track], Thing]) -> None:
        self._version = version
        self._read = read
        self._cached: tuple[object, Thing] | None = None

    @property
    def _is_fresh(self) -> bool:
        if self._cached is None:
            return False
        cached_version, _ = self._cached
        return cached_version == self._version()

    def get(self, track: Track = iter) -> Thing:
        if not (self._cached and self._is_fresh):
            self._cached = self._version(), self._read(track)
        _, thing = self._cached
        return thing

    def prepare(self) -> Dialog[bool]:
        """Read it if it is stale, showing the wait. Returns False if the user would not wait."""
        if self._is_fresh:
            return True
        thing = yield SlowWork("Reading the answers…", self.get, can_be_left=True)
        return thing is not None


def showing_lines(title: str, lines: Sequence[str], yes: str = "") -> Dialog[bool]:
    """Show some lines. If `yes` labels a button, the result says whether that was chosen."""
    from tutor.reports.parts import Section, Words

    buttons = [Option(yes, True, key="y")] if yes else []
    section = Section("", [Words(line) for line in lines])
    return bool((yield Show([section], title=title, buttons=buttons)))
