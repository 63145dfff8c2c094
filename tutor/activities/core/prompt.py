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
    """A sample die of this kind. None for the white die."""

    @classmethod
    def of(cls, kinds: Sequence[str], dice: DiceSet) -> tuple["Faces", ...]:
        """Return the faces of each of these kinds of die, in the same order."""
        return tuple(cls._of_kind(kind, dice) for kind in kinds)

    @classmethod
    def _of_kind(cls, kind: str, dice: DiceSet) -> "Faces":
        values = sorted(set(dice.faces[kind]))
        sides = [Die(kind, value) for value in values]
        printed = tuple(side.face for side in sides)
        return cls(printed, sides[0])


@dataclass(frozen=True, slots=True)
class Countdown:
    """A running clock, as it stands now."""

    used_seconds: float
    limit_seconds: float
    """0 means no limit, so that the clock only counts up."""
    hidden: bool = False
    pace: str = ""
    hurry_seconds: float = 5
    """With this little time left, the clock changes color."""

    @property
    def seconds_left(self) -> float:
        return max(self.limit_seconds - self.used_seconds, 0.0)

    @property
    def has_run_out(self) -> bool:
        return 0 < self.limit_seconds <= self.used_seconds


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """What is being asked, with all that should be shown beside it."""

    ask: Ask
    text: str = ""
    """One short sentence."""
    tone: Tone = Tone.PLAIN
    line: str = ""
    """The whole prompt in words, for line mode."""
    number: int = 0
    """Its place among the questions of a set or a run."""
    preface: str = ""
    """What line mode says before `line`."""
    wait_seconds: float = 0.0
    """How long to show a prompt that moves on by itself. 0 means the usual time."""
    banner: str = ""
    """A number to show large."""
    arithmetic: str = ""
    said: str = ""
    """A wrong answer, to show faintly in the right one's place."""
    tip: str = ""
    enter: str = ""
    """What Enter does, in a word or two."""
    skip: str = "skip"
    """What skipping does, in a word or two."""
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
    """Whether it is a step of a lesson. Line mode prints those, and asks nothing."""
    is_a_break: bool = False
    """Whether it is Pip's word between two questions, as when a round ends."""
    stars_won: int = 0
    """The stars that this prompt announces."""
    quick_marks: bool = True
    """Whether Space marks. False if a mark moves the game on, since later keys would go astray."""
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
    """The positions of the dice to highlight."""
    first: int = 1
    top: int = 0
    """The board shows the numbers from `first` to `top`. With 0, there is no board."""
    cells: Mapping[int, Standing] = field(default_factory=dict)
    ways: tuple[Column, ...] = ()
    steps: tuple[str, ...] = ()
    picture: Picture | None = None

    @property
    def moves_on_seconds(self) -> float:
        """How long it is shown before it moves on by itself. With 0, it waits for the learner."""
        usual_seconds = MOVES_ON_SECONDS.get(self.ask, 0.0)
        if not usual_seconds:
            return 0.0
        return self.wait_seconds or usual_seconds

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
    matches = [choice for choice in choices if _is_named_by(choice, typed)]
    if len(matches) != 1:
        labels = [choice.label.lower() for choice in choices]
        raise Unreadable(f"Choose {listed(labels, 'or')}.")
    return matches[0]


def _is_named_by(choice: Choice, typed: str) -> bool:
    if typed == choice.key:
        return True
    return bool(typed) and choice.label.lower().startswith(typed)
