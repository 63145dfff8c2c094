"""Each day's answers in a few sums, so that trends and findings need no pass over the log."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from exercises.questions import CrossOff
from exercises.thirteen_up.shapes import shape_of
from tutor.learner.attempt import AWAY_SECONDS, Outcome, Response
from tutor.learner.model.features import number_cues, total_cue, weight_of_a_number

_ENOUGH_FOR_A_DAY = 10
"""With this many questions tried, a day counts as practice however many were not."""
_WEEK = 7


@dataclass(slots=True)
class Evidence:
    """Sums over one learner's own answers, in one skill or by one kind of way."""

    asked: int = 0
    hinted: int = 0
    skipped: int = 0
    rushed: int = 0
    """The answers that were wrong, and taken for guesses."""
    tested: float = 0.0
    passed: float = 0.0
    prior: float = 0.0
    """The answers that were a fair test, the right ones, and the sum of their ease in logits.

    A fact's repeats within a day are left out of all three.
    """
    timed: int = 0
    slow: int = 0
    """The right answers to facts that have a sure time, and those of them that were slow."""
    false: int = 0
    unmakeable: int = 0
    """In rolls: the false marks, and the open numbers that the dice could not make."""

    @classmethod
    def summed(cls, parts: Iterable["Evidence"]) -> "Evidence":
        rows = map(attrgetter(*cls.__slots__), parts)
        values_by_field = zip(*rows, strict=True)
        return cls(*map(sum, values_by_field))

    @property
    def share(self) -> float:
        return self.passed / self.tested if self.tested else 1.0


@dataclass
class Diary:
    """One learner's sums for each day. Days are ordinals of local dates."""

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
        """Add any response to the day's counts, even one that was helped or left unfinished."""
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
        if len(self.results) > _WEEK:
            self.results = dict(list(self.results.items())[-_WEEK:])

    def week_to(self, day: int) -> tuple[int, int]:
        """How many went well in the seven days that end then, and how many did not."""
        return self.results_between(day - _WEEK + 1, day)

    def results_between(self, first: int, last: int) -> tuple[int, int]:
        """How many went well from the first day to the last, and how many did not."""
        right = 0
        missed = 0
        for day in range(first, last + 1):
            right_that_day, tried_that_day = self.results.get(day, (0, 0))
            right += right_that_day
            missed += tried_that_day - right_that_day
        return right, missed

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
        """Add a finished answer to the day's page.

        `quick_seconds` is the most that counts as quick, or 0 if this is no fact to learn by heart.
        """
        page = self._page_for(day)
        question = response.question
        sums = page.get(question.skill) or page.setdefault(question.skill, Evidence())
        sums.asked += 1
        if response.hint_level:
            sums.hinted += 1
        if response.outcome is Outcome.SKIPPED:
            sums.skipped += 1
        if isinstance(question, CrossOff):
            self._note_roll(page, sums, question, response)
            return
        if response.typed and not (response.correct or was_tried):
            sums.rushed += 1
        is_right_by_a_hint = response.hint_level and response.correct
        if not (is_repeat or is_right_by_a_hint):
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

    def _page_for(self, day: int) -> dict[str, Evidence]:
        """Begin the day's page if need be. When the diary is full, the oldest page makes room."""
        if day not in self.pages:
            if len(self.pages) >= self.most_pages:
                oldest_day = next(iter(self.pages))
                del self.pages[oldest_day]
            self.pages[day] = {}
        return self.pages[day]

    def _note_roll(
        self, page: dict[str, Evidence], skill_sums: Evidence, roll: CrossOff, response: Response
    ) -> None:
        """Count each number to find under its kind of way, its skill and the roll's shape."""
        cues = number_cues(roll)
        hinted_by_number = {mark.number: mark.hinted for mark in response.marks}
        skill_sums.false += len(hinted_by_number.keys() - cues.keys())
        skill_sums.unmakeable += len(roll.open) - len(cues)
        roll_sums = [skill_sums]
        if shape := shape_of(roll):
            roll_sums.append(page.setdefault(shape.value, Evidence()))
        if response.outcome is not Outcome.ANSWERED:
            return
        ways = roll.ways
        weight = weight_of_a_number(len(cues), self.roll_weight)
        for number, cue in cues.items():
            if hinted_by_number.get(number):
                continue
            is_found = number in hinted_by_number
            kind = ways[number][0].kind
            way_sums = page.setdefault(kind.value, Evidence())
            way_sums.tested += 1
            if is_found:
                way_sums.passed += 1
            for sums in roll_sums:
                sums.tested += weight
                sums.prior += weight * cue.prior
                if is_found:
                    sums.passed += weight

    def days_of(self, topic: str, first: int, last: int) -> dict[int, Evidence]:
        """The sums for a skill, a kind of way or a shape, on each of these days that has any."""
        days = {}
        for day in sorted(self.pages):
            page = self.pages[day]
            if first <= day <= last and topic in page:
                days[day] = page[topic]
        return days
