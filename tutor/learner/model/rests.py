"""What goes badly on two days running gets a rest."""

from dataclasses import dataclass

BAD_DAYS = 2
_FEWEST_MISSES = 4
"""Over those days. A check or two that went wrong is not enough."""
_LONGEST_REST_DAYS = 7


@dataclass(slots=True)
class Streak:
    """How one stop or fact has gone, over the latest days that asked it. Days are ordinals."""

    day: int = 0
    hits: int = 0
    misses: int = 0
    """On that day."""
    earlier_days: int = 0
    earlier_misses: int = 0
    """The bad days that came just before it, and their misses."""
    has_rested: bool = False

    @property
    def bad_days(self) -> int:
        """How many in a row had more misses than hits, up to the latest."""
        return self.earlier_days + 1 if self.misses > self.hits else 0

    @property
    def is_stuck(self) -> bool:
        return self.earlier_misses + self.misses >= _FEWEST_MISSES and self.bad_days >= BAD_DAYS

    @property
    def back_on(self) -> int:
        """The day after its rest. Each further bad day makes the next rest a day longer."""
        return self.day + min(self.bad_days + 1, _LONGEST_REST_DAYS) + 1


class Rests:
    """A stop goes by its key, and a fact by its name."""

    def __init__(self) -> None:
        self.streaks: dict[str, Streak] = {}

    def resting_on(self, day: int) -> set[str]:
        stuck = {name: streak for name, streak in self.streaks.items() if streak.is_stuck}
        return {name for name, streak in stuck.items() if streak.day < day < streak.back_on}

    def has_rested(self, name: str) -> bool:
        """Whether it has ever been stuck, on a day that is over or on the latest."""
        streak = self.streaks.get(name)
        return bool(streak and (streak.has_rested or streak.is_stuck))

    def bad_days_before(self, name: str, day: int) -> int:
        streak = self.streaks.get(name, Streak())
        return streak.earlier_days if streak.day == day else streak.bad_days

    def was_stuck_before(self, name: str, day: int) -> bool:
        """Whether the days before this one left it stuck, so that it needs teaching again."""
        streak = self.streaks.get(name, Streak())
        if streak.day != day:
            return streak.is_stuck
        return streak.earlier_days >= BAD_DAYS and streak.earlier_misses >= _FEWEST_MISSES

    def learn(self, name: str, well: bool, day: int) -> None:
        streak = self.streaks.get(name, Streak())
        if streak.day != day:
            misses = streak.earlier_misses + streak.misses if streak.bad_days else 0
            streak = self.streaks[name] = Streak(
                day,
                earlier_days=streak.bad_days,
                earlier_misses=misses,
                has_rested=self.has_rested(name),
            )
        if well:
            streak.hits += 1
        else:
            streak.misses += 1
