"""All that a child is told of how their practice went."""

from collections.abc import Sequence
from dataclasses import dataclass

from exercises.path import Stop
from exercises.phrases import counted, some
from tutor.learner.assignment import Assignment
from tutor.learner.claim import Claim

_FEWEST_TO_CHEER = 3
_GREAT_SHARE = 0.8
_GOOD_SHARE = 0.5


def _cheer(right: int, tried: int, asked: int) -> str:
    """Return a few words of praise, or none. Skips and guesses do not count as `tried`."""
    if asked < _FEWEST_TO_CHEER:
        return ""
    if right >= _GREAT_SHARE * asked:
        return "Great work!"
    if right >= _GOOD_SHARE * asked:
        return "Good work!"
    return "You stuck with it!" if tried >= _GREAT_SHARE * asked else ""


@dataclass(frozen=True)
class DidASet(Claim):
    """How a set went. `right` counts the answers that were right at once, with no hint."""

    noun: str
    asked: int
    tried: int
    right: int
    is_cheered: bool

    @property
    def words(self) -> str:
        did = f"You did {counted(self.asked, self.noun)}."
        if not self.is_cheered:
            return did
        if self.right == self.asked >= _FEWEST_TO_CHEER:
            return f"{did} Every one right!"
        return f"{did} {_cheer(self.right, self.tried, self.asked)}".strip()


@dataclass(frozen=True)
class DidTheDay(Claim):
    """How the day's rounds went.

    A roll can go `well` without being perfect, so this never says that every answer was right.
    """

    asked: int
    tried: int
    well: int

    @property
    def words(self) -> str:
        cheer = _cheer(self.well, self.tried, self.asked)
        return f"You did {counted(self.tried, 'question')} today. {cheer}".strip()


@dataclass(frozen=True)
class TotalsRight(Claim):
    """How many of a set's totals, or of its puzzles, were right."""

    what: str
    asked: int
    right: int
    hinted: int

    @property
    def words(self) -> str:
        extra = f", and {self.hinted} more with a hint" if self.hinted else ""
        return f"{self.what}: {self.right} of {self.asked} right{extra}."


@dataclass(frozen=True)
class CrossOffsFound(Claim):
    """How many numbers were found in a set's rolls."""

    rolls: int
    possible: int
    found: int
    false: int

    @property
    def words(self) -> str:
        extra = f", and {self.false} marked by mistake" if self.false else ""
        in_rolls = f"in {counted(self.rolls, 'roll')}"
        return f"Cross-offs: {self.found} of {self.possible} found {in_rolls}{extra}."


@dataclass(frozen=True)
class InARow(Claim):
    """The latest answers of a sitting, all right at the first try."""

    count: int

    @property
    def words(self) -> str:
        return f"{self.count} in a row!"


@dataclass(frozen=True)
class Rated(Claim):
    """The child's puzzle rating, which is told after a target puzzle."""

    points: int
    rise_today: int

    @property
    def words(self) -> str:
        ending = f", up {self.rise_today} today!" if self.rise_today > 0 else "."
        return f"Your puzzle rating is {self.points}{ending}"


@dataclass(frozen=True)
class KnowsNow(Claim):
    """Facts that this sitting made known by heart."""

    facts: Sequence[str]

    @property
    def words(self) -> str:
        return f"You know {some(self.facts)} by heart now!"


@dataclass(frozen=True)
class Passed(Claim):
    """Stops that this sitting passed."""

    stops: Sequence[Stop]

    @property
    def words(self) -> str:
        return f"You passed {some([stop.name for stop in self.stops])}!"


@dataclass(frozen=True)
class JumpedPast(Claim):
    """Stops that this sitting passed on a few of their facts, or along with a harder stop."""

    stops: Sequence[Stop]

    @property
    def words(self) -> str:
        return f"You jumped past {some([stop.name for stop in self.stops])}!"


@dataclass(frozen=True)
class MissedThenGot(Claim):
    """A fact that was missed, and then answered right later in the same sitting."""

    fact: str

    @property
    def words(self) -> str:
        return f"You missed {self.fact} at first, and then got it!"


@dataclass(frozen=True)
class NewAndRight(Claim):
    """Facts that were never answered before this sitting, and were always right in it."""

    facts: Sequence[str]

    @property
    def words(self) -> str:
        return f"New today, and right: {some(self.facts)}."


@dataclass(frozen=True)
class ComingBack(Claim):
    """Facts that were not right at the first try in this sitting."""

    facts: Sequence[str]

    @property
    def words(self) -> str:
        return f"Coming back soon: {some(self.facts)}."


@dataclass(frozen=True)
class HasStars(Claim):
    """The stars that the child still has to spend."""

    count: int
    can_buy: bool

    @property
    def words(self) -> str:
        prize = " You can pick a prize!" if self.can_buy else ""
        return f"You have {counted(self.count, 'star')}.{prize}"


@dataclass(frozen=True)
class TaskStands(Claim):
    """How much of an assignment is `left`, in questions. A drill counts as 1 until it is done."""

    task: Assignment
    left: int

    @property
    def words(self) -> str:
        if not self.left:
            return "Your task is finished!"
        to_go = "" if self.task.challenge else f" {counted(self.left, 'question')} to go."
        return f"Your task is {self.task.for_a_child}.{to_go}"
