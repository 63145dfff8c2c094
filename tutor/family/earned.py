"""What a child has earned. It only grows, even when a sitting is moved or the model changes."""

from dataclasses import dataclass
from typing import Any

from exercises.path import PRIZES, STOPS, Prize, Stop
from tutor.family.household import Household
from tutor.learner.names import Learner

_KEY = "earned"


@dataclass(frozen=True)
class Earned:
    """Stars, and the keys of the stops that have been passed and that have turned gold."""

    stars: int = 0
    passed: frozenset[str] = frozenset()
    gold: frozenset[str] = frozenset()

    @classmethod
    def kept_by(cls, learner: Learner) -> "Earned":
        stored: Any = learner.settings.get(_KEY)
        try:
            passed, gold = (frozenset(stored[it]).intersection(STOPS) for it in ("passed", "gold"))
            return cls(int(stored["stars"]), passed, gold)
        except (LookupError, TypeError, ValueError):
            return cls()

    def __or__(self, other: "Earned") -> "Earned":
        return Earned(
            max(self.stars, other.stars), self.passed | other.passed, self.gold | other.gold
        )

    @property
    def prizes(self) -> list[Prize]:
        return [prize for prize in PRIZES if prize.stops <= len(self.passed)]

    @property
    def next_prize(self) -> Prize | None:
        return next((prize for prize in PRIZES if prize.stops > len(self.passed)), None)

    def worn(self, learner: Learner, kind: str) -> Prize | None:
        """The "hat" or "table" in use: the one chosen, or else the newest."""
        won = [prize for prize in self.prizes if prize.kind == kind]
        chosen = learner.settings.get(kind)
        if chosen == "none" or not won:
            return None
        return next((prize for prize in won if prize.key == chosen), won[-1])


def earned_by(household: Household, learner: Learner) -> Earned:
    mastery = household.mastery(learner)
    passed = frozenset(key for key, it in STOPS.items() if mastery.journey.is_passed(it))
    gold = frozenset(key for key in passed if mastery.journey.is_gold(STOPS[key]))
    return Earned(mastery.stars, passed, gold) | Earned.kept_by(household.store.learner(learner.id))


def keep_earned(household: Household, learner: Learner, more: Earned | None = None) -> None:
    """Write down what the log shows now, so that nothing can take it back."""
    household.store.refresh()
    earned = earned_by(household, learner) | (more or Earned())
    if earned != Earned.kept_by(household.store.learner(learner.id)):
        stored = {
            "stars": earned.stars,
            "passed": sorted(earned.passed),
            "gold": sorted(earned.gold),
        }
        household.store.set_setting(learner, _KEY, stored)


def waiting_games(household: Household, learner: Learner) -> list[Stop]:
    """The games that end a land which the learner has worked through, and are still to play."""
    journey, passed = household.mastery(learner).journey, earned_by(household, learner).passed
    games = (stop for stop in STOPS.values() if stop.game and stop.key not in passed)
    return [it for it in games if all(journey.is_passed(STOPS[key]) for key in it.needs)]


def note_game_played(household: Household, learner: Learner, game: str) -> None:
    """Playing a land's game to its end passes that stop, win or lose."""
    keys = frozenset(it.key for it in waiting_games(household, learner) if it.game == game)
    keep_earned(household, learner, Earned(0, keys, keys))
