"""What a child has earned: stars, stops and prizes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from exercises.path import STOPS
from exercises.prizes import PRIZES, Prize, price_after


class Win(NamedTuple):
    """A prize, what it was given for, and the ordinal of that day."""

    day: int
    milestone: str
    """Such as "stars:220" for one that was bought. Older prizes came for days, facts or stops."""
    prize: Prize

    @classmethod
    def bought(cls, prize: Prize, price: int, day: int) -> "Win":
        return cls(day, f"stars:{price}", prize)

    @property
    def price(self) -> int | None:
        """None if it was not paid for."""
        kind, _, count = self.milestone.partition(":")
        return int(count) if kind == "stars" and count.isdecimal() else None


@dataclass(frozen=True)
class Earned:
    """Stars, the keys of the stops that are passed and that are gold, and prizes, oldest first."""

    stars: int = 0
    """All that were ever earned."""
    passed: frozenset[str] = frozenset()
    gold: frozenset[str] = frozenset()
    wins: tuple[Win, ...] = ()
    old_stars: int = 0
    """Those from before prizes were paid for."""

    def __or__(self, other: "Earned") -> "Earned":
        return Earned(
            max(self.stars, other.stars),
            self.passed | other.passed,
            self.gold | other.gold,
            tuple(sorted({*self.wins, *other.wins})),
            max(self.old_stars, other.old_stars),
        )

    @property
    def on_the_path(self) -> "Earned":
        return replace(
            self, passed=self.passed.intersection(STOPS), gold=self.gold.intersection(STOPS)
        )

    @property
    def first_wins(self) -> list[Win]:
        """One for each prize. After a merge, two may have been for the same one."""
        firsts: dict[Prize, Win] = {}
        for win in self.wins:
            firsts.setdefault(win.prize, win)
        return list(firsts.values())

    @property
    def prizes(self) -> list[Prize]:
        return [win.prize for win in self.first_wins]

    @property
    def to_spend(self) -> int:
        """A prize that was won counts as bought with the stars of its time, and leaves no debt."""
        prices = [win.price for win in self.first_wins]
        worth_of_won = sum(map(price_after, range(prices.count(None))))
        spent = min(worth_of_won, self.old_stars) + sum(filter(None, prices))
        return max(self.stars - spent, 0)

    @property
    def price(self) -> int:
        """Of the next prize, whichever is chosen."""
        return price_after(len(self.prizes))

    @property
    def can_buy(self) -> bool:
        return bool(self.on_offer) and self.to_spend >= self.price

    @property
    def on_offer(self) -> list[Prize]:
        """Of those still to get, each table, and each hat in its next color."""
        owned = set(self.prizes)
        offered: dict[str, Prize] = {}
        for prize in PRIZES.values():
            if prize not in owned:
                offered.setdefault(prize.hat or prize.key, prize)
        return list(offered.values())

    def worn(self, settings: Mapping[str, Any], kind: str) -> Prize | None:
        """The "hat" or "table" in use: the one chosen, or else the newest."""
        owned = [prize for prize in self.prizes if prize.kind == kind]
        chosen = settings.get(kind)
        if chosen == "none" or not owned:
            return None
        return next((prize for prize in owned if prize.key == chosen), owned[-1])
