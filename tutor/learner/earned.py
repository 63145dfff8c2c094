"""What a child has earned: stars, stops and prizes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from exercises.path import LANDS, STOPS
from exercises.prizes import DAYS_A_PRIZE, FACTS_FOR_PRIZES, PRIZES, Prize, won_for

WISH = "wish"
"""The setting that names the prize which a child is working toward."""


class Win(NamedTuple):
    """A prize, the milestone that won it, and the ordinal of that day."""

    day: int
    milestone: str
    prize: Prize

    @property
    def news(self) -> str:
        return f"You won the {self.prize.title}, {won_for(self.milestone)}!"


@dataclass(frozen=True)
class Earned:
    """Stars, the keys of the stops that are passed and that are gold, and prizes, oldest first."""

    stars: int = 0
    passed: frozenset[str] = frozenset()
    gold: frozenset[str] = frozenset()
    wins: tuple[Win, ...] = ()

    def __or__(self, other: "Earned") -> "Earned":
        return Earned(
            max(self.stars, other.stars),
            self.passed | other.passed,
            self.gold | other.gold,
            tuple(sorted({*self.wins, *other.wins})),
        )

    @property
    def on_the_path(self) -> "Earned":
        return replace(
            self, passed=self.passed.intersection(STOPS), gold=self.gold.intersection(STOPS)
        )

    @property
    def prizes(self) -> list[Prize]:
        return list(dict.fromkeys(win.prize for win in self.wins))

    @property
    def on_offer(self) -> list[Prize]:
        """Of those still to win, each table, and each hat in its next color."""
        won, offered = set(self.prizes), dict[str, Prize]()
        for prize in (it for it in PRIZES.values() if it not in won):
            offered.setdefault(prize.hat or prize.key, prize)
        return list(offered.values())

    def wish(self, settings: Mapping[str, Any]) -> Prize | None:
        """The prize that comes next."""
        offered = self.on_offer
        return next(
            (it for it in offered if it.key == settings.get(WISH)), next(iter(offered), None)
        )

    def won_on(self, day: int) -> Win | None:
        return next((win for win in self.wins if win.day == day), None)

    def next_milestone(self, days: int, facts: int) -> str:
        """One that has been reached, and has no prize yet. Empty if there is none."""
        claimed = {win.milestone for win in self.wins}
        return next(
            (milestone for milestone in self._milestones(days, facts) if milestone not in claimed),
            "",
        )

    def _milestones(self, days: int, facts: int) -> Iterator[str]:
        yield from ["days:1"] if days else []
        for land in LANDS:
            if all(key in self.passed for key, it in STOPS.items() if it.land == land and it.skill):
                yield f"land:{land}"
        steps = {"facts": FACTS_FOR_PRIZES, "days": range(DAYS_A_PRIZE, days + 1, DAYS_A_PRIZE)}
        claimed = {win.milestone for win in self.wins}
        for kind, so_far in (("facts", facts), ("days", days)):
            # Only the highest counts, since a prize for ten facts is no news at a hundred.
            reached = [it for it in steps[kind] if it <= so_far or f"{kind}:{it}" in claimed]
            yield from (f"{kind}:{count}" for count in reached[-1:])

    def worn(self, settings: Mapping[str, Any], kind: str) -> Prize | None:
        """The "hat" or "table" in use: the one chosen, or else the newest."""
        won = [prize for prize in self.prizes if prize.kind == kind]
        chosen = settings.get(kind)
        if chosen == "none" or not won:
            return None
        return next((prize for prize in won if prize.key == chosen), won[-1])
