"""What an activity is asking now, with all that a front end draws beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from exercises.answers import tidy
from exercises.dice import DiceSet, Die
from exercises.errors import Unreadable
from exercises.phrases import listed
from exercises.strategies import Picture
from exercises.thirteen_up.review import Column, Standing
from tutor.activities.core.note import Tone


class Ask(Enum):
    """The kind of reply that a prompt waits for."""

    LINE = auto()
    """One typed answer."""
    MARKS = auto()
    """Numbers on the board, one at a time, then done."""
    CHOICE = auto()
    READY = auto()
    """A go-ahead, before a clock starts."""
    READ = auto()
    """Something to read, which on screen stays until it is dismissed."""
    CHEER = auto()
    """A right answer, which moves on by itself."""
    WATCH = auto()
    """The computer's move, or a countdown."""
    WAIT = auto()
    """Somebody at another device has to act."""
    OVER = auto()


MOVES_ON_SECONDS = {Ask.CHEER: 0.55, Ask.WATCH: 0.9}


@dataclass(frozen=True, slots=True)
class Choice:
    """An option, and the key that takes it."""

    key: str
    label: str
    detail: str = ""
    dice: tuple[int, ...] = ()
    """The positions of the dice that stand for it."""
    value: str = ""
    """What it means to the game."""
    letter: str = ""
    """Another key that takes it."""


@dataclass(frozen=True, slots=True)
class Faces:
    """All that one real die can show, as it is printed."""

    printed: tuple[str, ...]
    die: Die | None = None
    """One of its kind, unless it is the white die."""

    @classmethod
    def of(cls, kinds: Sequence[str], dice: DiceSet) -> tuple["Faces", ...]:
        every = ([Die(kind, value) for value in sorted(set(dice.faces[kind]))] for kind in kinds)
        return tuple(cls(tuple(side.face for side in sides), sides[0]) for sides in every)


@dataclass(frozen=True, slots=True)
class Countdown:
    """A running clock, as it stands now."""

    used_seconds: float
    limit_seconds: float
    """With 0, it only counts up."""
    hidden: bool = False
    pace: str = ""

    @property
    def seconds_left(self) -> float:
        return max(self.limit_seconds - self.used_seconds, 0.0)

    @property
    def run_out(self) -> bool:
        return 0 < self.limit_seconds <= self.used_seconds


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """What is being asked, with all that should be shown beside it."""

    ask: Ask
    text: str = ""
    """One short sentence."""
    tone: Tone = Tone.PLAIN
    line: str = ""
    """All of it in words, for line mode."""
    number: int = 0
    """Its place among the questions of a set or a run."""
    preface: str = ""
    """What line mode says before that."""
    wait_seconds: float = 0.0
    """For something to watch, if it is not the usual time."""
    banner: str = ""
    """A number to show large."""
    arithmetic: str = ""
    said: str = ""
    """A wrong answer, to show faintly in the right one's place."""
    tip: str = ""
    enter: str = ""
    """What Enter does, in a word or two."""
    skip: str = "skip"
    """What skipping does, likewise."""
    symbols: tuple[str, ...] = ()
    """What an answer may need besides digits."""
    choices: tuple[Choice, ...] = ()
    can_hint: bool = False
    can_skip: bool = False
    can_pause: bool = False
    can_coach: bool = False
    can_take_back: bool = False
    takes_dice: bool = False
    """Whether the answer is one of the dice, or is made of them."""
    in_lesson: bool = False
    """Line mode prints a lesson and asks nothing."""
    is_a_break: bool = False
    """Whether it is Pip's word between two questions, as when a round ends."""
    stars_won: int = 0
    """Those that it tells of."""
    quick_marks: bool = True
    """Whether Space marks. Not where a mark moves the game on, and later keys would go astray."""
    optional: bool = False
    """Whether an empty answer is fine: it keeps the dice, or passes."""
    dice: tuple[Die, ...] = ()
    dice_in_words: str = ""
    """For a listener, if there is more to know of the dice than their colors and faces."""
    unrolled: bool = False
    """Whether the dice are still to be rolled, so that only their kinds are known."""
    faces: tuple[Faces, ...] = ()
    """For a roll of real dice: each die that is to be read, in the order of the answer."""
    hidden: int | None = None
    """The position of a die that lies face down."""
    operator: str = ""
    lit: tuple[int, ...] = ()
    first: int = 1
    top: int = 0
    """The numbers of the board to show, if any."""
    cells: Mapping[int, Standing] = field(default_factory=dict)
    ways: tuple[Column, ...] = ()
    steps: tuple[str, ...] = ()
    picture: Picture | None = None

    @property
    def moves_on_seconds(self) -> float:
        """How long it is shown before it moves on by itself. With 0, it waits for the learner."""
        usual_seconds = MOVES_ON_SECONDS.get(self.ask, 0.0)
        return usual_seconds and (self.wait_seconds or usual_seconds)

    @property
    def takes_working(self) -> bool:
        """Whether the answer is made of the dice, with signs between them."""
        return self.takes_dice and bool(self.symbols)


PAUSED = Prompt(
    ask=Ask.READY,
    text="Paused. The dice are hidden, and the clock is stopped.",
    line="The clock is stopped.",
    enter="go on",
    can_pause=True,
)


def chosen(choices: Sequence[Choice], text: str) -> Choice:
    """The choice that the text names: by its key, its label, or the start of just one label."""
    typed = tidy(text).strip(" .!")
    fits = [
        choice
        for choice in choices
        if typed == choice.key or (typed and choice.label.lower().startswith(typed))
    ]
    if len(fits) != 1:
        raise Unreadable(f"Choose {listed((choice.label.lower() for choice in choices), 'or')}.")
    return fits[0]
