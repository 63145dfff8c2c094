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
    def _did(self) -> Claim | None:
        responses = self.responses
        if not responses:
            return None
        return praise.DidASet(
            noun=_noun(responses),
            asked=len(responses),
            tried=sum(response.was_tried for response in responses),
            right=sum(response.unaided for response in responses),
            is_cheered=not self.overview.mastery.efforts.needs_a_word,
        )

    @property
    def headline(self) -> str:
        return "".join(words_of([self._did]))

    @property
    def results(self) -> list[Claim]:
        rolls = [one.judged for one in self.responses if isinstance(one.question, CrossOff)]
        totals = [one for one in self.responses if not isinstance(one.question, CrossOff)]
        results: list[Claim] = []
        if totals:
            what = "Puzzles" if _noun(totals) == "puzzle" else "Totals"
            right = sum(response.unaided for response in totals)
            hinted = sum(response.correct and not response.unaided for response in totals)
            results.append(praise.TotalsRight(what, len(totals), right, hinted))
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
        task_left = self.overview.task_left if self.responses else None
        return [gain for gain in (task_left, *self._all_gains) if gain][:_MOST_GAINS]

    @property
    def _coming_back(self) -> Claim | None:
        missed = [one for one in self.responses if one.was_tried and not one.unaided]
        facts = dict.fromkeys(fact_of(response.question) for response in missed)
        coming = [fact for fact in facts if fact and self.overview.will_ask(fact)]
        return praise.ComingBack(coming) if coming else None

    @property
    def what_next(self) -> str:
        return "".join(words_of([self._coming_back]))

    @property
    def stars(self) -> Claim:
        earned = self.overview.earned
        return praise.HasStars(earned.to_spend, earned.can_buy)

    @property
    def lines(self) -> list[str]:
        return words_of([self._did, *self.gains, *self.results, self._coming_back])

    @property
    def claims(self) -> list[Claim]:
        """Every one that it is made of, or that it had no room for."""
        claims = [self._did, *self._all_gains, *self.results, self._coming_back, self.stars]
        return [claim for claim in (*claims, self.overview.task_left) if claim]


class DaySummary(Summary):
    """Two or three lines, of all of the day's rounds, whichever windows they were done in."""

    @cached_property
    def today(self) -> Today:
        return Today(self.overview)

    @property
    def _record(self) -> DayRecord:
        return self.overview.mastery.rounds.on(self.before.day)

    @property
    def _did(self) -> Claim | None:
        asked = self._record.asked
        if not self._record.was_tried():
            return None
        tried = sum(one.was_tried for one in asked)
        return praise.DidTheDay(len(asked), tried, sum(one.well for one in asked))

    @property
    def headline(self) -> str:
        if did := self._did:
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
        return list(filter(None, [self.headline, " ".join(won), self.what_next]))

    @property
    def what_next(self) -> str:
        today = self.today
        if self.overview.today.toordinal() != self.before.day:
            return "It is past midnight. New rounds start with the new day."
        if today.round:
            return "The rest will wait for you."
        if today.has_played or self.household.is_piped:
            return "".join(words_of([self.overview.task_left])) or today.tomorrow
        if today.drill:
            return "Now it's time for your drill!"
        if today.fixture.left:
            return "Now your game is waiting!"
        return f"Now a game? {today.fixture.rival} is ready to play!"


def _noun(responses: Sequence[Response]) -> str:
    are_puzzles = all(response.question.skill == "puzzle" for response in responses)
    return "puzzle" if are_puzzles else "question"
