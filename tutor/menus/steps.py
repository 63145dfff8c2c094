"""What a dialog can ask for.

A dialog is a generator. It yields a step and is sent the reply, or None for going back. It goes
somewhere else with `yield from`, so whoever goes back is where they were.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from tutor.activities.core.activity import Activity
from tutor.activities.core.device import ButtonSign
from tutor.household.field import Field
from tutor.reports.table import Table
from tutor.store.log import Track

if TYPE_CHECKING:
    from tutor.menus.illustrations import Illustration
    from tutor.reports.parts import Part, Section

Reply = TypeVar("Reply")
_NUMBER_KEYS = "1234567890"
UNSEEN_SECONDS = 1.0
"""How long an ending ignores input, since that would come from someone who was still answering."""
UNREAD_SECONDS = 2.5
"""How long Enter does nothing on an ending that is kept from a late Enter."""
FEW_OPTIONS = 8
"""With more options than this, they are not all read aloud, and names stand side by side."""


class Option(NamedTuple):
    """Something to choose. Its `value` is the reply: in a menu, a `Task`."""

    label: str
    value: Any
    detail: str = ""
    key: str = ""
    is_hidden: bool = False
    """Whether it is not shown, so that only its key reaches it."""
    help_page: str = ""
    sign: ButtonSign | None = None
    """A picture on a button, so that a child who cannot read can find it."""
    asks_which: str = ""
    """Set on a button that acts on the option pointed at. A front end that has no pointer asks this
    question to learn which option is meant."""

    @property
    def has_a_letter(self) -> bool:
        """Whether its key is a letter, which a browser can show on it and a voice can name."""
        return len(self.key) == 1 and self.key.isalpha()


@dataclass
class Place:
    """Where the user is on a page. It lasts while they go elsewhere and come back."""

    label: str = ""
    """The label of the option or field that is pointed at."""
    detail: str = ""
    row: int = 0
    """`detail` and `row` tell that option from another with the same label."""
    tab: str = ""
    sort: tuple[int, bool] | None = None
    """The column that a table is sorted by, and whether the order is reversed."""

    def sort_by(self, column: int) -> None:
        """Sort by a column. Sorting by the same one again reverses the order."""
        is_reversed = self.sort == (column, False)
        self.sort = column, is_reversed


@dataclass(kw_only=True)
class Page:
    """A step that waits for the user."""

    title: str = ""
    corner: str = ""
    help_page: str = ""
    """If it is empty, the help of the page before is used."""
    buttons: Sequence[Option] = ()
    """What else can be done here, each with its key."""
    is_read_to_anyone: bool = False
    """Whether it is always read aloud, since a child may see it before we know if they can read."""
    is_first: bool = False
    """Whether there is nowhere to go back to from it."""
    place: Place = field(default_factory=Place)
    build_again: Callable[[], Page] | None = None
    """Builds the page from the data as it now is. A reply is to the version that was shown last."""
    settled: Callable[[], Any] = lambda: None
    """Gives the reply if a change elsewhere has made the page needless, and otherwise None."""


@dataclass
class Choose(Page):
    """The reply is an option's value."""

    question: str
    options: Sequence[Option]
    _: KW_ONLY
    tip: str = ""
    picture: Callable[[int], Illustration | None] | None = None
    """Gives the picture to show, from the row of the option that is pointed at."""
    is_of_names: bool = False
    """Whether letters jump to an option, and many options stand side by side."""
    first_goes_on: bool = False
    """Whether the first option ends the picking of several others."""
    points_first: ClassVar[bool] = False
    """Whether a first tap only points at an option, and a second chooses it."""

    @property
    def keys(self) -> list[str]:
        """Each option's own key, or else its row's digit. Rows after the tenth have no digit."""
        keys = []
        for row, option in enumerate(self.options):
            digit = _NUMBER_KEYS[row : row + 1]
            keys.append(option.key or digit)
        return keys

    @property
    def pointed_at(self) -> int:
        """The row of the option that `place` names, or 0 if it has gone.

        Of several with that label, one with the same detail is preferred, and then the nearest.
        """
        place = self.place

        def mismatch(row: int) -> tuple[bool, int]:
            has_other_detail = self.options[row].detail != place.detail
            return has_other_detail, abs(row - place.row)

        rows = (row for row, option in enumerate(self.options) if option.label == place.label)
        return min(rows, key=mismatch, default=0)

    def point_at(self, row: int) -> None:
        option = self.options[row]
        self.place.row = row
        self.place.label = option.label
        self.place.detail = option.detail


@dataclass
class Type(Page):
    """The reply is what `read` makes of the text. If that refuses, the question stays."""

    question: str
    tip: str = ""
    read: Callable[[str], Any] = str
    _: KW_ONLY
    text: str = ""
    enter: str = "go on"
    is_secret: bool = False
    is_number: bool = False
    is_a_list: bool = False
    """Whether several lines that are pasted are taken whole, as the answer."""
    usual: Sequence[str] = ()
    """Answers that a browser offers for a tap."""
    takes_several: bool = False
    """Whether several of those can be given, with spaces between them."""


@dataclass(kw_only=True)
class PickFile(Type):
    """A terminal is given the file's name. A browser sends the file, and `read_file` reads it."""

    read_file: Callable[[Path], Any]
    most_bytes: int
    """The most that a browser may send."""


@dataclass
class TapPictures(Page):
    """Only a browser asks it. The reply is what `read` makes of the pictures tapped, in order."""

    question: str
    pictures: Sequence[str]
    count: int
    read: Callable[[Sequence[str]], Any]


@dataclass
class Form(Page):
    """The reply is a `FieldChange`, or True for `done`."""

    fields: Sequence[Field]
    done: str = "Done"
    starts_at_done: bool = False


class FieldChange(NamedTuple):
    """A field and its new value. With None, a number is to be typed for it."""

    field: Field
    value: Any


@dataclass
class Show(Page):
    """Something to read. The reply is a button's value, or what `open_row` gives."""

    sections: Sequence[Section]
    _: KW_ONLY
    open_row: Callable[[Any], Any] | None = None
    """Gives the reply for a table's row that is chosen, from the subject of that row."""
    open_label: str = "open"

    @property
    def tabs(self) -> list[str]:
        return list(dict.fromkeys(section.tab for section in self.sections if section.tab))

    @property
    def tab(self) -> str:
        """The tab that is open: the one that `place` names, or else the first."""
        tabs = self.tabs
        if self.place.tab in tabs:
            return self.place.tab
        return tabs[0] if tabs else ""

    @property
    def in_view(self) -> list[Section]:
        """The sections of the tab that is open, with their tables sorted."""
        shown = []
        for section in self.sections:
            if section.tab == self.tab and not section.is_folded:
                parts = [self._sorted(part) for part in section.parts]
                shown.append(section._replace(parts=parts))
        return shown

    def _sorted(self, part: Part) -> Part:
        if isinstance(part, Table) and self.place.sort:
            column, is_reversed = self.place.sort
            if column < len(part.columns):
                return part.sorted_by(column, reverse=is_reversed)
        return part


@dataclass
class Play(Page):
    """The reply is True once the activity is over."""

    activity: Activity
    _: KW_ONLY
    back: str = "back"


@dataclass
class Ending(Page):
    """How an activity went. The reply is a button's value."""

    picture: Illustration
    words: Sequence[str]
    """What matters most of it, to be read aloud."""
    _: KW_ONLY
    ignores_late_enter: bool = True


@dataclass
class Meeting(Page):
    """A page that other devices are changing. Only a browser shows it, with a view per subclass."""

    words: Sequence[str]
    """What matters most of it, to be read aloud."""


class Say(NamedTuple):
    """A sentence to show with the next step."""

    text: str


class SlowWork(NamedTuple):
    """Something slow. The reply is its result, and a refusal is raised in the dialog."""

    doing: str
    work: Callable[[Track], Any]
    can_be_left: bool = False
    """Whether it only reads, so that going back does no harm."""


class Saved(NamedTuple):
    """A file has been made for the grown-up to have."""

    path: Path


Step = Page | Say | SlowWork | Saved
Dialog = Generator[Step, Any, Reply]
Task = Callable[[], Dialog[Any] | None]
"""What choosing an option in a menu does. It returns a dialog, unless it needs no steps."""
