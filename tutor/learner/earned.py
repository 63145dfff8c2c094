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
        """The stars that were paid for the prize. None if it was given for a milestone."""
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
    """How many of the stars were earned in a version whose prizes were given, not bought."""

    def __or__(self, other: "Earned") -> "Earned":
        """Join two records of one child's earnings, so that nothing in either is lost."""
        wins = sorted({*self.wins, *other.wins})
        return Earned(
            stars=max(self.stars, other.stars),
            passed=self.passed | other.passed,
            gold=self.gold | other.gold,
            wins=tuple(wins),
            old_stars=max(self.old_stars, other.old_stars),
        )

    @property
    def on_the_path(self) -> "Earned":
        """The same earnings, without any stop that the path does not have."""
        passed = self.passed.intersection(STOPS)
        gold = self.gold.intersection(STOPS)
        return replace(self, passed=passed, gold=gold)

    @property
    def first_wins(self) -> list[Win]:
        """The earliest win of each prize. After a merge, a prize may have been won twice."""
        firsts: dict[Prize, Win] = {}
        for win in self.wins:
            firsts.setdefault(win.prize, win)
        return list(firsts.values())

    @property
    def prizes(self) -> list[Prize]:
        return [win.prize for win in self.first_wins]

    @property
    def to_spend(self) -> int:
        """The stars that are left.

        A prize that was given counts as bought, but only with `old_stars`, so it leaves no debt.
        """
        prices = [win.price for win in self.first_wins]
        paid = sum(price for price in prices if price is not None)
        gift_count = prices.count(None)
        worth_of_gifts = sum(price_after(owned) for owned in range(gift_count))
        spent = paid + min(worth_of_gifts, self.old_stars)
        return max(self.stars - spent, 0)

    @property
    def price(self) -> int:
        """What the next prize costs, whichever is chosen."""
        return price_after(len(self.prizes))

    @property
    def can_buy(self) -> bool:
        return bool(self.on_offer) and self.to_spend >= self.price

    @property
    def on_offer(self) -> list[Prize]:
        """The prizes that can be chosen next: every table not owned, and each hat's next color."""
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
        for prize in owned:
            if prize.key == chosen:
                return prize
        return owned[-1]
