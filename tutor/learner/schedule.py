"""When a weak fact comes back: within a few questions, then on later days at widening gaps."""

from collections.abc import Collection
from dataclasses import dataclass

_QUESTION_GAPS = (3, 4, 6)
"""By lapses in a row: a fact that will not stick is given more room."""
_DAY_GAPS = (1, 3, 7, 16, 35)


@dataclass(slots=True)
class Review:
    skill: str
    due_day: int
    due_question: int | None = None
    lapses: int = 0
    days_passed: int = 0


class Schedule:
    """Days are ordinals of local dates, and `asked` counts the learner's questions so far."""

    def __init__(self) -> None:
        self.reviews: dict[str, Review] = {}

    def lapse(self, skill: str, fact: str, asked: int, day: int) -> None:
        lapses = self.reviews[fact].lapses if fact in self.reviews else 0
        gap = _QUESTION_GAPS[min(lapses, len(_QUESTION_GAPS) - 1)]
        self.reviews[fact] = Review(skill, day + _DAY_GAPS[0], asked + gap - 1, lapses + 1)

    def recall(self, fact: str, day: int) -> None:
        review = self.reviews.get(fact)
        if review is None:
            return
        review.due_question, review.lapses = None, 0
        if day >= review.due_day:
            review.days_passed += 1
            if review.days_passed == len(_DAY_GAPS):
                del self.reviews[fact]
            else:
                review.due_day = day + _DAY_GAPS[review.days_passed]

    def is_lapsed(self, fact: str) -> bool:
        """Whether the fact went badly the last time it was asked."""
        return fact in self.reviews and self.reviews[fact].lapses > 0

    def due(self, skills: Collection[str], asked: int, day: int) -> list[tuple[str, Review]]:
        """Fresh lapses first, the longest waiting leading; then those due by date."""
        wanted = [(fact, it) for fact, it in self.reviews.items() if it.skill in skills]
        fresh = [
            (it.due_question, fact, it)
            for fact, it in wanted
            if it.due_question is not None and it.due_question <= asked
        ]
        dated = [
            (it.due_day, fact, it)
            for fact, it in wanted
            if it.due_question is None and it.due_day <= day
        ]
        return [(fact, review) for _, fact, review in sorted(fresh) + sorted(dated)]
