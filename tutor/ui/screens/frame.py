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
_LEAST_WIDTH = 70
_LEAST_HEIGHT = 21
_SHARED_STYLES = Path(__file__).with_name("frame.tcss")


class Key(NamedTuple):
    """A key that a step offers. The footer shows it if it has a label."""

    name: str
    label: str
    action: Callable[[], object]
    repeats: bool = False
    """Whether holding it down goes on doing it."""

    def unlabeled(self) -> "Key":
        """The same key, left out of the footer."""
        return self._replace(label="")


class Frame(Screen[None], Generic[Step]):
    """Shows one step, and sends its reply. A screen fills in `body` and `show`."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [
        (0, "-too-narrow"),
        (_LEAST_WIDTH, "-narrow"),
        (80, "-usual"),
        (110, "-wide"),
    ]
    VERTICAL_BREAKPOINTS = [
        (0, "-too-short"),
        (_LEAST_HEIGHT, "-short"),
        (24, "-medium"),
        (34, "-tall"),
    ]
    BINDINGS = [Binding("f1", "key('question_mark')", show=False)]

    tutor = getters.app(Host)
    hear_key = "v"
    keys_act_once = False
    """Whether a held key always acts just once. If not, its repeats are ignored only after it
    has led to another screen or to a notice."""

    def __init__(self, step: Step) -> None:
        super().__init__()
        self.css_path.insert(0, _SHARED_STYLES)
        # Textual sets the size classes only after a first layout, which would then flash by.
        width, height = self.tutor.size
        self.add_class(_size_class(width, self.HORIZONTAL_BREAKPOINTS or ()))
        self.add_class(_size_class(height, self.VERTICAL_BREAKPOINTS or ()))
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
        self._bound_keys: list[tuple[str, str]] = []
        """The name and label of each key that is bound now."""
        self._is_covered = False
        self.is_built = False
        """Whether the widgets of `body` have been mounted."""
        self._script = Script()

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self._corner, id="header")
        yield Vertical(*self.body(), id="body")
        yield self._notice
        yield Static(
            f"Please make the window bigger.\nIt needs {_LEAST_WIDTH} by {_LEAST_HEIGHT}. "
            "Nothing is lost.",
            id="too-small",
        )
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.is_built = True
        self.show_step(self.step)

    # What a screen fills in

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def show(self) -> None:
        """Put the step into the widgets."""

    def keys(self) -> list[Key]:
        """The keys that work now. The last two are help and back."""
        keys = []
        for button in self.step.buttons:
            label = "" if button.is_hidden else button.label
            keys.append(Key(button.key, label, partial(self.reply, button.value)))
        keys += self.keys_for_hearing()
        keys.append(Key("?", "help", self.show_help))
        keys.append(Key("escape", "back", self.back))
        return keys

    def words(self) -> Iterable[str]:
        """Everything to say aloud about this screen, for a child who cannot read."""
        return words_of(self.step, self.visit.device)

    @property
    def heading(self) -> str:
        return self.step.title or "Dice Tutor"

    @property
    def corner(self) -> Content:
        return Content(self.step.corner)

    @property
    def warning(self) -> str:
        """A sentence to show in place of the header, if there is one."""
        return ""

    @property
    def help_page(self) -> str:
        return self.step.help_page or self._help_page

    @property
    def is_asking(self) -> bool:
        """Whether a question is under way, which no news interrupts."""
        return False

    def accepts_input(self, key: str, char: str, arrived_at: float) -> bool:
        """Whether an input should go on to the widgets. A click or a paste has no key."""
        return key == "escape" or not self.is_cramped

    def data_changed(self) -> None:
        """Called when the data has changed, here or in another window."""
        if self.step.build_again:
            self.show_step(self.step.build_again())

    def looked_away(self) -> None:
        """Called when the app is suspended or goes behind a window, or the computer sleeps."""

    def speech_cut_short(self) -> None:
        """Called when the voice is stopped before it has reported its end."""

    def speech_ended(self) -> None:
        """Called when the voice ends, whether it finished or was stopped."""

    # Speaking

    @property
    def reads_aloud(self) -> bool:
        return self.visit.reads_aloud(self.step)

    def keys_for_hearing(self) -> list[Key]:
        return [Key(self.hear_key, "hear", self._say_it_all_again)] if self.reads_aloud else []

    def read_aloud(self, *remarks: str, is_afresh: bool = False) -> None:
        """Say the remarks, and then what is new on the screen. With `is_afresh`, all is new."""
        if not (self.reads_aloud and self.is_on_top):
            return
        how_to_hear_again = Once(self.visit.device.again_by_ear(self.hear_key))
        sentences = [self.notice, *self.words(), how_to_hear_again]
        news = self._script.news(sentences, remarks, is_afresh=is_afresh)
        self.tutor.narrator.say(news, self.speech_ended)

    def _say_it_all_again(self) -> None:
        without_repeats = list(dict.fromkeys(self.words()))
        self.tutor.narrator.say(without_repeats, self.speech_ended)

    # Acting

    def reply(self, value: object) -> None:
        self.visit.check_learner()
        self.tutor.reply(value)

    def back(self) -> None:
        self.tutor.reply(None)

    def show_help(self) -> None:
        self.cover(self.tutor.help_on(self.help_page))

    def cover(self, screen: Screen[None]) -> None:
        """Lay help or the coach over this screen."""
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
            self.after_action()
            self.read_aloud(is_afresh=True)

    def act(self, action: Callable[[], object], *, is_harmless: bool = False) -> None:
        """Run what a key or a tap asks for, and show any refusal as a notice.

        The data is reloaded and the PIN is checked first, so that the action is judged against
        what is true now. A harmless action, such as typing or going back, skips both.
        """
        if not self.is_on_top:
            return
        self.say("")
        clock = self.household.clock
        try:
            with clock.input_from(self.tutor.input_arrived_at or clock.moment()):
                if not is_harmless:
                    self.visit.get_ready_to_act()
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
            self.after_action()

    def after_action(self) -> None:
        """Bring the screen up to date after an action, even one that was refused."""
        self.show_header()

    def run_key(self, name: str) -> bool:
        """Do what the key with this name does. Returns False if no such key works now."""
        matches = [key for key in self.keys() if terminal.key_name(key.name) == name]
        if not matches:
            return False
        key = matches[0]
        self.act(key.action, is_harmless=key.repeats or name == "escape")
        if not key.repeats and self.keys_act_once:
            self.tutor.ignore_repeats()
        return True

    def action_key(self, name: str) -> None:
        self.run_key(name)

    # Showing

    @property
    def is_on_top(self) -> bool:
        return self.tutor.screen_stack[-1:] == [self]

    @property
    def is_cramped(self) -> bool:
        width, height = self.tutor.size
        return width < _LEAST_WIDTH or height < _LEAST_HEIGHT

    def show_step(self, step: Page) -> None:
        """Show the same page as it now stands."""
        self.step = cast("Step", step)
        if self.is_built:
            self.show()
            self.show_header()
            self.bind_keys()
            self.read_aloud()

    def say(self, notice: str) -> None:
        """Show a notice and read it aloud. An empty one clears the last."""
        if notice != self.notice:
            self.notice = notice
            self._notice.display = bool(notice)
            self._notice.update(Content(notice))
            if notice and self.is_built:
                self.read_aloud(notice)

    def bind_keys(self) -> None:
        """Give Textual the keys that work now. Of two with one name, the first is used."""
        keys = self._as_many_as_fit(self.keys())
        labels: dict[str, str] = {}
        for key in keys:
            labels.setdefault(key.name, key.label)
        if list(labels.items()) == self._bound_keys:
            return
        self._bound_keys = list(labels.items())
        bindings: list[Binding] = []
        for name, label in labels.items():
            bindings += _bindings_for(name, label)
        terminal.rebind(self, bindings)
        self.set_class(not self.fit_in_footer(keys), "-many-keys")

    def _as_many_as_fit(self, keys: list[Key]) -> list[Key]:
        """Take labels off until the footer fits, so that no word is cut. The keys still work.

        It goes from right to left, and spares the first key and the last.
        """
        keys = list(keys)
        for place in reversed(range(1, len(keys) - 1)):
            if self.fit_in_footer(keys, between=" "):
                break
            keys[place] = keys[place].unlabeled()
        return keys

    def fit_in_footer(self, keys: Iterable[Key], between: str = "  ") -> bool:
        entries = []
        for key in keys:
            if key.label:
                name = key.name.replace("escape", "Esc")
                entries.append(f"{name} {key.label}")
        return len(between.join(entries)) < self.tutor.size.width

    def show_header(self) -> None:
        """Update only the parts that have changed, since this is called twice a second."""
        warning = self.warning
        corner = Content("") if warning else self.corner
        title = Content(shortened(warning or self.heading, self.tutor.size.width))
        if title != self._title.content:
            self._title.update(title, layout=False)
            self._title.set_class(bool(warning), "-warning")
        old_corner = self._corner.content
        if not (isinstance(old_corner, Content) and corner.is_same(old_corner)):
            has_new_width = corner.cell_length != self._corner.size.width
            self._corner.update(corner, layout=has_new_width)


AnyFrame = Frame[Any]


def _size_class(size: int, breakpoints: Iterable[tuple[int, str]]) -> str:
    """The style class of the largest breakpoint that this width or height reaches."""
    reached = [name for least, name in breakpoints if least <= size]
    return reached[-1]


def _bindings_for(key: str, label: str) -> Iterator[Binding]:
    """A letter gets a second binding, so that it works with Caps Lock too."""
    name = terminal.key_name(key)
    action = f"key({name!r})"
    yield Binding(name, action, label, show=bool(label), priority=True)
    if key.isalpha() and len(key) == 1:
        yield Binding(key.upper(), action, show=False, priority=True)
