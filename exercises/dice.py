"""The dice: their kinds, their faces, and fair rolls of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

import content
from exercises.errors import Illegal
from exercises.phrases import counted, listed


class Color(StrEnum):
    """What a die does. The two purple kinds go by their jobs, since players pick them apart."""

    BLACK = "black"
    RED = "red"
    GREEN = "green"
    ROOTS = "roots"
    SQUARE = "square"


_TABLE = content.table("dice")
_COLORS = {kind: Color(row["color"]) for kind, row in _TABLE["kinds"].items()}
HANDS = {Color(color): tuple(kinds) for color, kinds in _TABLE["hands"].items()}


@dataclass(frozen=True, slots=True)
class Die:
    """A die as it landed. `kind` is a key of content/dice.toml, such as "black-basic"."""

    kind: str
    value: int

    @property
    def color(self) -> Color:
        return _COLORS[self.kind]

    @property
    def advanced(self) -> bool:
        """Whether it is drawn as an advanced die, with yellow numerals."""
        row = _TABLE["kinds"][self.kind]
        return bool(row.get("advanced")) or self.is_ours

    @property
    def is_ours(self) -> bool:
        """Whether it is made up: some facts need more than a real black or green die shows."""
        if self.color not in (Color.BLACK, Color.GREEN):
            return False
        biggest_kind = HANDS[self.color][-1]
        real_faces: list[int] = _TABLE["kinds"][biggest_kind]["faces"]
        return self.value > max(real_faces)

    @property
    def face(self) -> str:
        """What is printed on top: "7", "√49" or "7²"."""
        if self.color is Color.ROOTS:
            return f"√{self.value**2}"
        if self.color is Color.SQUARE:
            return f"{self.value}²"
        return str(self.value)

    @property
    def color_name(self) -> str:
        return "purple" if self.color in (Color.ROOTS, Color.SQUARE) else self.color.value

    def __str__(self) -> str:
        return f"{self.color_name} {self.face}"


@dataclass(frozen=True)
class DiceSet:
    """The faces of every kind of die."""

    faces: Mapping[str, tuple[int, ...]]
    operators: tuple[str, ...]

    def __hash__(self) -> int:
        return hash((frozenset(self.faces.items()), self.operators))

    def roll(self, kinds: Iterable[str], rng: Random) -> tuple[Die, ...]:
        """One fair roll of a die of each kind."""
        return tuple(Die(kind, rng.choice(self.faces[kind])) for kind in kinds)

    def landed(self, kinds: Sequence[str], faces: Sequence[int]) -> tuple[Die, ...]:
        """Dice of these kinds showing these faces. A face that its die lacks is refused."""
        if len(faces) != len(kinds):
            raise Illegal(f"That roll needs {counted(len(kinds), 'number')}, one for each die.")
        dice = tuple(map(Die, kinds, faces))
        for die in dice:
            if die.value not in self.faces[die.kind]:
                name = kind_name(die.kind)
                shown = self.faces_in_words(die.kind)
                raise Illegal(f"The {name} die has no {die.face}. It has {shown}.")
        return dice

    def faces_in_words(self, kind: str) -> str:
        """What is printed on a kind of die, such as "√4, √9 and √16"."""
        different_faces = sorted(set(self.faces[kind]))
        return listed(Die(kind, face).face for face in different_faces)


STANDARD_DICE = DiceSet(
    faces={kind: tuple(row["faces"]) for kind, row in _TABLE["kinds"].items()},
    operators=tuple(_TABLE["operator"]),
)


def unrolled(kinds: Iterable[str]) -> tuple[Die, ...]:
    """Dice of these kinds, where what they show does not matter yet."""
    return tuple(Die(kind, STANDARD_DICE.faces[kind][0]) for kind in kinds)


def kind_name(kind: str) -> str:
    """A kind of die in words: "black-basic" is "basic black"."""
    return " ".join(reversed(kind.split("-")))


def black(value: int) -> Die:
    """A black die showing `value`: a basic one where that has the face, else an advanced one."""
    return _showing(Color.BLACK, value)


def red(value: int) -> Die:
    """A red die showing `value`: a basic one where that has the face, else an advanced one."""
    return _showing(Color.RED, value)


def _showing(color: Color, value: int) -> Die:
    """The first kind of die in a color's hand that has this face, showing it."""
    for kind in HANDS[color]:
        if value in STANDARD_DICE.faces[kind]:
            return Die(kind, value)
    faces = standard_faces(color)
    raise Illegal(f"No {color} die shows {value}. They go from {min(faces)} to {max(faces)}.")


def standard_faces(color: Color) -> set[int]:
    """Every value that some standard die of this color shows."""
    return {face for kind in HANDS[color] for face in STANDARD_DICE.faces[kind]}


def values(dice: Iterable[Die], color: Color) -> tuple[int, ...]:
    """What the dice of one color show."""
    return tuple(die.value for die in dice if die.color is color)


def duplicates(dice: Sequence[Die]) -> tuple[int, ...]:
    """The positions of the dice that show the same value as another, whatever its color."""
    shown = [die.value for die in dice]
    return tuple(place for place, value in enumerate(shown) if shown.count(value) > 1)


def named(dice: Iterable[Die]) -> str:
    """A roll in words: "black 5, black 10, red 3"."""
    return ", ".join(map(str, dice))
