"""What every screen has: a header, a body, a line for news, and the keys that work now."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, cast

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Static

from exercises.errors import Refused
from tutor.menus.spoken import words_of
from tutor.menus.steps import Page
from tutor.menus.visit import BackHome
from tutor.store.errors import CannotGoOn, StoreError
from tutor.ui import terminal
from tutor.ui.art.text import shortened
from tutor.ui.host import Host
from tutor.voice.script import Once, Script

Step = TypeVar("Step", bound=Page)
SMALLEST = (70, 21)
_SHARED_STYLES = Path(__file__).with_name("frame.tcss")


class Key(NamedTuple):
    """A key that a step offers. The footer shows it if it has a label."""

    name: str
    label: str
    action: Callable[[], object]
    repeats: bool = False
    """Whether holding it down goes on doing it."""


class Frame(Screen[None], Generic[Step]):
    """Shows one step, and sends its reply. A screen fills in `body` and `show`."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [
        (0, "-too-narrow"),
        (SMALLEST[0], "-narrow"),
        (80, "-usual"),
        (110, "-wide"),
    ]
    VERTICAL_BREAKPOINTS = [
        (0, "-too-short"),
        (SMALLEST[1], "-short"),
        (24, "-medium"),
        (34, "-tall"),
    ]
    BINDINGS = [Binding("f1", "key('question_mark')", show=False)]

    tutor = getters.app(Host)
    hear_key = "v"
    keys_act_once = False
    """Else a key's repeats are ignored only if it led to another screen, or to some news."""

    def __init__(self, step: Step) -> None:
        super().__init__()
        self.css_path.insert(0, _SHARED_STYLES)
        # Textual sets these only after a first layout, which would then flash by.
        both = self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS
        for breakpoints, size in zip(both, self.tutor.size, strict=True):
            self.add_class([name for least, name in breakpoints or () if least <= size][-1])
        self.step = step
        self.visit = self.tutor.visit
        self.household = self.visit.household
        self._help_page = step.help_page
        self._title = Static(id="title")
        self._corner = Static(id="corner")
        self._notice = Static(id="notice")
        self._notice.display = False
        self.notice = ""
        """What there is to say of the last act, such as why it was turned down."""
        self._bound: list[tuple[str, str]] = []
        self._is_covered = self.is_built = False
        self._script = Script()

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self._corner, id="header")
        yield Vertical(*self.body(), id="body")
        yield self._notice
        yield Static(
            f"Please make the window bigger.\nIt needs {SMALLEST[0]} by {SMALLEST[1]}. "
            "Nothing is lost.",
            id="too-small",
        )
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.is_built = True
        self.take(self.step)

    # What a screen fills in

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def show(self) -> None:
        """Put the step into the widgets."""

    def keys(self) -> list[Key]:
        """The keys that work now."""
        offered = (
            Key(
                button.key,
                "" if button.is_hidden else button.label,
                partial(self.reply, button.value),
            )
            for button in self.step.buttons
        )
        ends = Key("?", "help", self.explain), Key("escape", "back", self.back)
        return [*offered, *self.hearing(), *ends]

    def words(self) -> Iterable[str]:
        """All that there is to say of it, for a child who cannot read."""
        return words_of(self.step, self.visit.device)

    @property
    def heading(self) -> str:
        return self.step.title or "Dice Tutor"

    @property
    def corner(self) -> Content:
        return Content(self.step.corner)

    @property
    def news(self) -> str:
        """Something that takes the header's place."""
        return ""

    @property
    def help_page(self) -> str:
        return self.step.help_page or self._help_page

    @property
    def is_asking(self) -> bool:
        """Whether a question is under way, which no news interrupts."""
        return False

    def takes(self, key: str, char: str, at: float) -> bool:
        """Whether an input should go on to the widgets. A click or a paste has no key."""
        return key == "escape" or not self.is_cramped

    def follow(self) -> None:
        """The data has changed, here or in another window."""
        if self.step.build_again:
            self.take(self.step.build_again())

    def looked_away(self) -> None:
        """The app is in the background or behind another window, or the computer is asleep."""

    def speech_cut_short(self) -> None:
        """The voice was stopped before it said that it had finished."""

    def speech_ended(self) -> None:
        """However it did."""

    # Speaking

    @property
    def reads_aloud(self) -> bool:
        return self.visit.reads_aloud(self.step)

    def hearing(self) -> list[Key]:
        return [Key(self.hear_key, "hear", self._read_again)] if self.reads_aloud else []

    def read_aloud(self, *remarks: str, is_afresh: bool = False) -> None:
        """The remarks, and then whatever is new on the screen."""
        if self.reads_aloud and self.is_on_top:
            words = (
                self.notice,
                *self.words(),
                Once(self.visit.device.again_by_ear(self.hear_key)),
            )
            news = self._script.news(words, remarks, is_afresh=is_afresh)
            self.tutor.narrator.say(news, self.speech_ended)

    def _read_again(self) -> None:
        self.tutor.narrator.say(list(dict.fromkeys(self.words())), self.speech_ended)

    # Acting

    def reply(self, value: object) -> None:
        self.visit.check_learner()
        self.tutor.reply(value)

    def back(self) -> None:
        self.tutor.reply(None)

    def explain(self) -> None:
        self.cover(self.tutor.help_on(self.help_page))

    def cover(self, screen: Screen[None]) -> None:
        self.tutor.ignore_repeats()
        self.tutor.narrator.hush(go_on=False)
        self.tutor.lay_over(screen)
        self._is_covered = True

    def on_screen_resume(self) -> None:
        if self._is_covered and self.is_on_top:
            self._is_covered = False
            self.tutor.inputs.add_first(self._uncovered)

    def _uncovered(self) -> None:
        if self.is_on_top:
            self.acted()
            self.read_aloud(is_afresh=True)

    def act(self, action: Callable[[], object], *, is_harmless: bool = False) -> None:
        """It is judged against the data as it now stands. Typing and going back need no look."""
        if not self.is_on_top:
            return
        self.say("")
        clock = self.household.clock
        try:
            with clock.input_from(self.tutor.input_arrived_at or clock.moment()):
                if not is_harmless:
                    self.household.look()
                    self.visit.check_pin(must_see=True)
                action()
            if not is_harmless and self.is_on_top:
                self.tutor.follow_changes()
        except BackHome as reason:
            self.tutor.reply(reason)
        except CannotGoOn:
            raise
        except (Refused, StoreError) as refusal:
            self.say(str(refusal))
        if self.is_on_top:
            self.acted()

    def acted(self) -> None:
        self.show_header()

    def run_key(self, name: str) -> bool:
        """False if no such key works now."""
        key = next((key for key in self.keys() if terminal.key_name(key.name) == name), None)
        if key:
            self.act(key.action, is_harmless=key.repeats or name == "escape")
            if not key.repeats and self.keys_act_once:
                self.tutor.ignore_repeats()
        return bool(key)

    def action_key(self, name: str) -> None:
        self.run_key(name)

    # Showing

    @property
    def is_on_top(self) -> bool:
        return self.tutor.screen_stack[-1:] == [self]

    @property
    def is_cramped(self) -> bool:
        return self.tutor.size.width < SMALLEST[0] or self.tutor.size.height < SMALLEST[1]

    def take(self, step: Page) -> None:
        """Show the same page as it now stands."""
        self.step = cast("Step", step)
        if self.is_built:
            self.show()
            self.show_header()
            self.bind_keys()
            self.read_aloud()

    def say(self, notice: str) -> None:
        if notice != self.notice:
            self.notice = notice
            self._notice.display = bool(notice)
            self._notice.update(Content(notice))
            if notice and self.is_built:
                self.read_aloud(notice)

    def bind_keys(self) -> None:
        keys = self._as_many_as_fit(self.keys())
        labels = {key.name: key.label for key in reversed(keys)}
        bound = [(name, labels[name]) for name in dict.fromkeys(key.name for key in keys)]
        if bound != self._bound:
            self._bound = bound
            terminal.rebind(self, (binding for key in bound for binding in _bindings_for(*key)))
            self.set_class(not self.fit_in_footer(keys), "-many-keys")

    def _as_many_as_fit(self, keys: list[Key]) -> list[Key]:
        """Rather than cut a word, the footer leaves out the keys before Esc. They still work."""
        keys = list(keys)
        for place in reversed(range(1, len(keys) - 1)):
            if self.fit_in_footer(keys, between=" "):
                break
            keys[place] = keys[place]._replace(label="")
        return keys

    def fit_in_footer(self, keys: Iterable[Key], between: str = "  ") -> bool:
        shown = (f"{key.name.replace('escape', 'Esc')} {key.label}" for key in keys if key.label)
        return len(between.join(shown)) < self.tutor.size.width

    def show_header(self) -> None:
        warning = self.news
        corner = Content("") if warning else self.corner
        title = Content(shortened(warning or self.heading, self.tutor.size.width))
        if title != self._title.content:
            self._title.update(title, layout=False)
            self._title.set_class(bool(warning), "-warning")
        if not (isinstance(shown := self._corner.content, Content) and corner.is_same(shown)):
            self._corner.update(corner, layout=corner.cell_length != self._corner.size.width)


AnyFrame = Frame[Any]


def _bindings_for(key: str, label: str) -> Iterator[Binding]:
    """A letter works with Caps Lock too."""
    name = terminal.key_name(key)
    yield Binding(name, f"key({name!r})", label, show=bool(label), priority=True)
    if key.isalpha() and len(key) == 1:
        yield Binding(key.upper(), f"key({name!r})", show=False, priority=True)
