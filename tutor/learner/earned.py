"""What a child has earned: stars, stops and the prizes that those win."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from exercises.path import PRIZES, STOPS, Prize


@dataclass(frozen=True)
class Earned:
    """Stars, and the keys of the stops that have been passed and that have turned gold."""

    stars: int = 0
    passed: frozenset[str] = frozenset()
    gold: frozenset[str] = frozenset()

    def __or__(self, other: "Earned") -> "Earned":
        return Earned(
            max(self.stars, other.stars), self.passed | other.passed, self.gold | other.gold
        )

    @property
    def on_the_path(self) -> "Earned":
        return Earned(self.stars, self.passed.intersection(STOPS), self.gold.intersection(STOPS))

    @property
    def prizes(self) -> list[Prize]:
        return [prize for prize in PRIZES if prize.stops <= len(self.passed)]

    @property
    def next_prize(self) -> Prize | None:
        return next((prize for prize in PRIZES if prize.stops > len(self.passed)), None)

    def worn(self, settings: Mapping[str, Any], kind: str) -> Prize | None:
        """The "hat" or "table" in use: the one chosen, or else the newest."""
        won = [prize for prize in self.prizes if prize.kind == kind]
        chosen = settings.get(kind)
        if chosen == "none" or not won:
            return None
        return next((prize for prize in won if prize.key == chosen), won[-1])
