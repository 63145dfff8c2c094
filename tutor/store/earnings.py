"""The stops and prizes that a learner has earned, which nothing takes back."""

from collections.abc import Iterable, Sequence

from exercises.prizes import PRIZES
from tutor.learner.earned import Earned, Win
from tutor.learner.names import Learner
from tutor.store.database import Database
from tutor.store.tables import EarningKind, EarningRow
from tutor.store.values import utc_text


class Earnings:
    """The stored stops and prizes. Stars are counted from the log instead."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, ids: Sequence[str]) -> Earned:
        """What the learner with these ids has earned."""
        rows = self._database.cache.rows(EarningRow, ids)
        stars = max((row.amount for row in rows if row.kind == EarningKind.STARS), default=0)
        passed = frozenset(row.stop for row in rows if row.kind == EarningKind.PASSED)
        gold = frozenset(row.stop for row in rows if row.kind == EarningKind.GOLD)
        wins = set()
        for row in rows:
            key, _, milestone = row.stop.partition(" ")
            if row.kind == EarningKind.PRIZE and key in PRIZES:
                wins.add(Win(row.amount, milestone, PRIZES[key]))
        return Earned(stars, passed, gold, tuple(sorted(wins))).on_the_path

    def save_stops(self, learner: Learner, passed: Iterable[str], gold: Iterable[str]) -> None:
        """Save whichever of these stops are not stored yet."""
        stored = self.of(self._database.cache.ids_of(learner.id))
        self._save(learner, EarningKind.PASSED, set(passed) - stored.passed)
        self._save(learner, EarningKind.GOLD, set(gold) - stored.gold)

    def save_win(self, learner: Learner, win: Win) -> None:
        key_and_milestone = f"{win.prize.key} {win.milestone}"
        self._save(learner, EarningKind.PRIZE, [key_and_milestone], amount=win.day)

    def _save(self, learner: Learner, kind: str, stops: Iterable[str], amount: int = 1) -> None:
        owner = self._database.cache.ids_of(learner.id)[0]
        at = utc_text(self._database.now())
        rows = [
            EarningRow(learner_id=owner, kind=kind, stop=stop, amount=amount, at=at)
            for stop in sorted(stops)
        ]
        self._database.save(*rows)
