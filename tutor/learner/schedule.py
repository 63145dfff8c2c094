"""When a weak fact comes back: within ten questions, then on later days at widening gaps."""

from collections.abc import Collection
from dataclasses import dataclass

_SOONEST_QUESTIONS = (3, 4, 6, 8)
"""By lapses in a row: a fact that will not stick is given more room."""
_LATEST_QUESTIONS = 10
_DAY_GAPS = (1, 3, 7, 16, 35)


@dataclass(slots=True)
class Review:
    """When one weak fact is next due."""

    skill: str
    due_day: int
    lapsed_at: int = 0
    lapses: int = 0
    """In a row, up to now. With none, the fact waits for its day."""
    days_passed: int = 0

    def is_due(self, asked: int, day: int) -> bool:
        if not self.lapses:
            return self.due_day <= day
        gap = _SOONEST_QUESTIONS[min(self.lapses, len(_SOONEST_QUESTIONS)) - 1]
        return self.lapsed_at + gap <= asked + 1

    def questions_to_spare(self, asked: int) -> int:
        """How many other questions may yet come before a lapsed fact is late."""
        return self.lapsed_at + _LATEST_QUESTIONS - asked - 1

    @property
    def turn(self) -> tuple[bool, int]:
        """A sort key: lapses first, the oldest leading; then the rest by date."""
        return (False, self.lapsed_at) if self.lapses else (True, self.due_day)


class Schedule:
    """Days are ordinals of local dates, and `asked` counts the learner's questions so far."""

    def __init__(self) -> None:
        self.reviews: dict[str, Review] = {}

    def lapse(self, skill: str, fact: str, asked: int, day: int) -> None:
        self.reviews[fact] = Review(skill, day + _DAY_GAPS[0], asked, self.lapses(fact) + 1)

    def recall(self, fact: str, day: int) -> None:
        review = self.reviews.get(fact)
        if review is None:
            return
        review.lapses = 0
        if day >= review.due_day:
            review.days_passed += 1
            if review.days_passed == len(_DAY_GAPS):
                del self.reviews[fact]
            else:
                review.due_day = day + _DAY_GAPS[review.days_passed]

    def lapses(self, fact: str) -> int:
        """How many times running the fact has gone badly, up to now."""
        return self.reviews[fact].lapses if fact in self.reviews else 0

    def due(self, skills: Collection[str], asked: int, day: int) -> list[tuple[str, Review]]:
        return [
            (fact, review)
            for fact, review in self.reviews.items()
            if review.skill in skills and review.is_due(asked, day)
        ]
