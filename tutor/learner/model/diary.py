"""Each day's answers in a few sums, so that trends and findings need no pass over the log."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from exercises.questions import CrossOff
from exercises.thirteen_up.shapes import shape_of
from tutor.learner.attempt import AWAY_SECONDS, Outcome, Response
from tutor.learner.model.features import number_cues, total_cue

_ENOUGH_FOR_A_DAY = 10
_WEEK = 7


@dataclass(slots=True)
class Evidence:
    """Sums over one learner's own answers, in one skill or by one kind of way."""

    asked: int = 0
    hinted: int = 0
    skipped: int = 0
    rushed: int = 0
    """Wrong, and taken for a guess."""
    tested: float = 0.0
    passed: float = 0.0
    prior: float = 0.0
    """Leaving out a fact's repeats within the day: answers, right ones, and how easy they were."""
    timed: int = 0
    slow: int = 0
    """Of right answers to facts."""
    false: int = 0
    unmakeable: int = 0

    @classmethod
    def summed(cls, parts: Iterable["Evidence"]) -> "Evidence":
        rows = [[getattr(part, name) for name in cls.__slots__] for part in parts]
        return cls(*map(sum, zip(*rows, strict=True)))

    @property
    def share(self) -> float:
        return self.passed / self.tested if self.tested else 1.0


@dataclass
class Diary:
    """Days are ordinals of local dates."""

    most_pages: int
    roll_weight: float
    """These two are among the model's constants."""
    pages: dict[int, dict[str, Evidence]] = field(default_factory=dict)
    """For the latest days: by skill, by kind of way, and by shape of roll."""
    questions: dict[int, int] = field(default_factory=dict)
    right: dict[int, int] = field(default_factory=dict)
    """Of each day's questions, those that were right at the first try with no hint."""
    untried: dict[int, int] = field(default_factory=dict)
    """And those that were skipped or guessed."""
    results: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For the latest days: how many went well, of how many that were tried."""
    known: dict[int, int] = field(default_factory=dict)
    """How many facts were known as each day ended."""

    def count(self, response: Response, day: int, *, was_tried: bool) -> None:
        self.questions.setdefault(day, 0)
        if response.outcome is not Outcome.LEFT:
            self.questions[day] += 1
        if response.unaided:
            self.right[day] = self.right.get(day, 0) + 1
        if not was_tried:
            self.untried[day] = self.untried.get(day, 0) + 1

    def count_result(self, day: int, *, well: bool) -> None:
        right, tried = self.results.get(day, (0, 0))
        self.results[day] = right + well, tried + 1
        self.results = dict(list(self.results.items())[-_WEEK:])

    def week_to(self, day: int) -> tuple[int, int]:
        """How many went well in the seven days that end then, and how many did not."""
        return self.results_between(day - _WEEK + 1, day)

    def results_between(self, first: int, last: int) -> tuple[int, int]:
        days = [self.results.get(day, (0, 0)) for day in range(first, last + 1)]
        right = sum(right for right, _ in days)
        return right, sum(tried for _, tried in days) - right

    def was_tried(self, day: int) -> bool:
        """Whether it counts as a day of practice. Skipping at the end does not undo good work."""
        if day not in self.questions:
            return False
        untried = self.untried.get(day, 0)
        tried = self.questions[day] - untried
        return tried >= min(untried, _ENOUGH_FOR_A_DAY)

    def note(
        self, response: Response, day: int, is_repeat: bool, quick_seconds: float, was_tried: bool
    ) -> None:
        """`quick_seconds` is 0 for a question that is no fact to learn by heart."""
        if day not in self.pages and len(self.pages) >= self.most_pages:
            del self.pages[next(iter(self.pages))]
        page = self.pages.setdefault(day, {})
        question = response.question
        sums = page.get(question.skill) or page.setdefault(question.skill, Evidence())
        sums.asked += 1
        sums.hinted += response.hint_level > 0
        sums.skipped += response.outcome is Outcome.SKIPPED
        if isinstance(question, CrossOff):
            self._note_roll(page, sums, question, response)
            return
        if response.typed and not (response.correct or was_tried):
            sums.rushed += 1
        if not (is_repeat or (response.hint_level and response.correct)):
            sums.tested += 1
            if response.unaided:
                sums.passed += 1
            sums.prior += total_cue(question).prior
        is_in_doubt = response.seconds <= quick_seconds < response.longest_seconds
        is_timed = 0 < response.seconds < AWAY_SECONDS and not is_in_doubt
        if quick_seconds and response.unaided and is_timed:
            sums.timed += 1
            if response.seconds > quick_seconds:
                sums.slow += 1

    def _note_roll(
        self, page: dict[str, Evidence], sums: Evidence, roll: CrossOff, response: Response
    ) -> None:
        cues = number_cues(roll)
        ways = roll.ways
        marked = {mark.number: mark.hinted for mark in response.marks}
        sums.false += len(marked.keys() - cues.keys())
        sums.unmakeable += len(roll.open) - len(cues)
        weight = min(1.0, self.roll_weight / max(len(cues), 1))
        shape = shape_of(roll)
        by_roll = [sums, page.setdefault(shape.value, Evidence())] if shape else [sums]
        for number, cue in cues.items():
            if marked.get(number) or response.outcome is not Outcome.ANSWERED:
                continue
            is_found = number in marked
            way = page.setdefault(ways[number][0].kind.value, Evidence())
            way.tested += 1
            way.passed += is_found
            for each in by_roll:
                each.tested += weight
                each.passed += weight * is_found
                each.prior += weight * cue.prior

    def days_of(self, topic: str, first: int, last: int) -> dict[int, Evidence]:
        """In order, for each of those days that had it."""
        days = (day for day in sorted(self.pages) if first <= day <= last)
        return {day: self.pages[day][topic] for day in days if topic in self.pages[day]}
