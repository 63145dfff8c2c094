"""What goes badly on two days running gets a rest."""

from dataclasses import dataclass

BAD_DAYS = 2
_FEWEST_MISSES = 4
"""It takes this many misses over those days. A check or two that went wrong is not enough."""
_LONGEST_REST_DAYS = 7


@dataclass(slots=True)
class Streak:
    """How one stop or fact has gone, over the latest days that asked it. Days are ordinals."""

    day: int = 0
    hits: int = 0
    misses: int = 0
    """The latest day that asked it, and that day's hits and misses."""
    earlier_days: int = 0
    earlier_misses: int = 0
    """The bad days that came just before it, and their misses."""
    has_rested: bool = False

    @property
    def bad_days(self) -> int:
        """How many days in a row had more misses than hits, up to the latest."""
        return self.earlier_days + 1 if self.misses > self.hits else 0

    @property
    def is_stuck(self) -> bool:
        return self.earlier_misses + self.misses >= _FEWEST_MISSES and self.bad_days >= BAD_DAYS

    @property
    def back_on(self) -> int:
        """The day after its rest. Each further bad day makes the next rest a day longer."""
        return self.day + min(self.bad_days + 1, _LONGEST_REST_DAYS) + 1

    def is_resting_on(self, day: int) -> bool:
        return self.is_stuck and self.day < day < self.back_on

    def carried_into(self, day: int) -> "Streak":
        """The streak as a new day begins. A day that was not bad has ended the bad ones."""
        misses = self.earlier_misses + self.misses if self.bad_days else 0
        has_rested = self.has_rested or self.is_stuck
        return Streak(day, earlier_days=self.bad_days, earlier_misses=misses, has_rested=has_rested)


class Rests:
    """The streak of each stop and fact. A stop goes by its key, and a fact by its name."""

    def __init__(self) -> None:
        self.streaks: dict[str, Streak] = {}

    def resting_on(self, day: int) -> set[str]:
        return {name for name, streak in self.streaks.items() if streak.is_resting_on(day)}

    def has_rested(self, name: str) -> bool:
        """Whether it has ever been stuck, on a day that is over or on the latest."""
        streak = self.streaks.get(name)
        return bool(streak and (streak.has_rested or streak.is_stuck))

    def bad_days_before(self, name: str, day: int) -> int:
        """How many bad days in a row it had, not counting this day."""
        streak = self.streaks.get(name, Streak())
        return streak.earlier_days if streak.day == day else streak.bad_days

    def was_stuck_before(self, name: str, day: int) -> bool:
        """Whether the days before this one left it stuck, so that it needs teaching again."""
        streak = self.streaks.get(name, Streak())
        if streak.day != day:
            return streak.is_stuck
        return streak.earlier_days >= BAD_DAYS and streak.earlier_misses >= _FEWEST_MISSES

    def learn(self, name: str, well: bool, day: int) -> None:
        streak = self.streaks.get(name) or Streak()
        if streak.day != day:
            streak = streak.carried_into(day)
            self.streaks[name] = streak
        if well:
            streak.hits += 1
        else:
            streak.misses += 1
