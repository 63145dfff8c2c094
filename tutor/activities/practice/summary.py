"""Which things a child is told at the end of a set, or of the day."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from exercises.questions import CrossOff
from exercises.skills import fact_of
from tutor.activities.practice import praise
from tutor.activities.practice.gains import Before, gains
from tutor.activities.practice.overview import Overview
from tutor.activities.practice.today import Today
from tutor.household.household import Household
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Response
from tutor.learner.claim import Claim, words_of
from tutor.learner.model.rounds import DayRecord
from tutor.learner.names import Learner

_MOST_GAINS = 3


@dataclass
class Summary:
    """What a child is told at the end of a set."""

    household: Household
    learner: Learner
    responses: Sequence[Response]
    before: Before
    finished_task: Assignment | None

    @cached_property
    def overview(self) -> Overview:
        return Overview(self.household, self.learner)

    @property
    def _work_done(self) -> Claim | None:
        responses = self.responses
        if not responses:
            return None
        tried = sum(response.was_tried for response in responses)
        right = sum(response.unaided for response in responses)
        is_trying = not self.overview.mastery.efforts.needs_a_word
        return praise.DidASet(
            noun=_noun(responses),
            asked=len(responses),
            tried=tried,
            right=right,
            is_cheered=is_trying,
        )

    @property
    def headline(self) -> str:
        return _words(self._work_done)

    @property
    def results(self) -> list[Claim]:
        """How the totals went and how the rolls went, for whichever the set had."""
        rolls = []
        totals = []
        for response in self.responses:
            if isinstance(response.question, CrossOff):
                rolls.append(response.judged)
            else:
                totals.append(response)
        results = [_totals_right(totals)] if totals else []
        if possible := sum(roll.possible for roll in rolls):
            found = sum(len(roll.found) for roll in rolls)
            false = sum(len(roll.false) for roll in rolls)
            results.append(praise.CrossOffsFound(len(rolls), possible, found, false))
        return results

    @cached_property
    def _all_gains(self) -> list[Claim]:
        if not self.responses:
            return []
        overview = self.overview
        won = gains(overview.mastery, self.before, self.responses, overview.today.toordinal())
        finished = [praise.TaskStands(self.finished_task, 0)] if self.finished_task else []
        return [*finished, *won]

    @property
    def gains(self) -> list[Claim]:
        """The few biggest gains, after what is left of any assignment."""
        claims = self._all_gains
        if self.responses and self.overview.task_left:
            claims = [self.overview.task_left, *claims]
        return claims[:_MOST_GAINS]

    @property
    def _coming_back(self) -> Claim | None:
        """The facts that were tried and missed, and that Practice will ask again."""
        tried = [response for response in self.responses if response.was_tried]
        missed = [response for response in tried if not response.unaided]
        facts = dict.fromkeys(fact_of(response.question) for response in missed)
        coming = [fact for fact in facts if fact and self.overview.will_ask(fact)]
        return praise.ComingBack(coming) if coming else None

    @property
    def what_next(self) -> str:
        return _words(self._coming_back)

    @property
    def stars(self) -> Claim:
        earned = self.overview.earned
        return praise.HasStars(earned.to_spend, earned.can_buy)

    @property
    def lines(self) -> list[str]:
        return words_of([self._work_done, *self.gains, *self.results, self._coming_back])

    @property
    def claims(self) -> list[Claim]:
        """Every claim that the summary makes, or would make if it had room."""
        claims = [self._work_done, *self._all_gains, *self.results, self._coming_back, self.stars]
        return [claim for claim in (*claims, self.overview.task_left) if claim]


class DaySummary(Summary):
    """Two or three lines on all of the day's rounds, whichever windows they were done in."""

    @cached_property
    def today(self) -> Today:
        return Today(self.overview)

    @property
    def _record(self) -> DayRecord:
        return self.overview.mastery.rounds.on(self.before.day)

    @property
    def _work_done(self) -> Claim | None:
        asked = self._record.asked
        if not self._record.was_tried():
            return None
        tried = sum(question.was_tried for question in asked)
        went_well = sum(question.well for question in asked)
        return praise.DidTheDay(len(asked), tried, went_well)

    @property
    def headline(self) -> str:
        if did := self._work_done:
            return did.words
        return "" if self.today.round else "That's all of today's practice."

    @property
    def results(self) -> list[Claim]:
        return []

    @property
    def gains(self) -> list[Claim]:
        return self._all_gains[:1] if self._record.was_tried() else []

    @property
    def lines(self) -> list[str]:
        won = words_of([*self.gains, self.stars]) if self._record.was_tried() else []
        lines = [self.headline, " ".join(won), self.what_next]
        return [line for line in lines if line]

    @property
    def what_next(self) -> str:
        today = self.today
        if self.overview.today.toordinal() != self.before.day:
            return "It is past midnight. New rounds start with the new day."
        if today.round:
            return "The rest will wait for you."
        if today.has_played or self.household.is_piped:
            return _words(self.overview.task_left) or today.tomorrow
        if today.drill:
            return "Now it's time for your drill!"
        if today.fixture.left:
            return "Now your game is waiting!"
        return f"Now a game? {today.fixture.rival} is ready to play!"


def _words(claim: Claim | None) -> str:
    return claim.words if claim else ""


def _totals_right(totals: Sequence[Response]) -> Claim:
    what = "Puzzles" if _noun(totals) == "puzzle" else "Totals"
    right = sum(response.unaided for response in totals)
    hinted = sum(response.correct and not response.unaided for response in totals)
    return praise.TotalsRight(what, len(totals), right, hinted)


def _noun(responses: Sequence[Response]) -> str:
    """Return what to call each of these when they are counted."""
    are_puzzles = all(response.question.skill == "puzzle" for response in responses)
    return "puzzle" if are_puzzles else "question"
