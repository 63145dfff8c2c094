"""How a set or the day went, in a child's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from exercises.phrases import counted, some
from exercises.questions import CrossOff
from exercises.skills import fact_of
from tutor.activities.practice.gains import Before, gains
from tutor.activities.practice.overview import Overview
from tutor.activities.practice.today import TASK_IS_FINISHED, Today
from tutor.household.household import Household
from tutor.learner.attempt import Response
from tutor.learner.model.rounds import DayRecord
from tutor.learner.names import Learner

_FEWEST_TO_CHEER = 3
_MOST_GAINS = 3


@dataclass
class Summary:
    """What a child is told at the end of a set."""

    household: Household
    learner: Learner
    responses: Sequence[Response]
    before: Before
    has_finished_task: bool

    @cached_property
    def overview(self) -> Overview:
        return Overview(self.household, self.learner)

    @property
    def headline(self) -> str:
        responses = self.responses
        if not responses:
            return ""
        right = sum(response.unaided for response in responses)
        tried = sum(response.was_tried for response in responses)
        is_idle = self.overview.mastery.efforts.needs_a_word
        cheer = "" if is_idle else _cheer(right, tried, len(responses))
        return f"You did {counted(len(responses), _noun(responses))}. {cheer}".strip()

    @property
    def results(self) -> list[str]:
        rolls = [one.judged for one in self.responses if isinstance(one.question, CrossOff)]
        totals = [one for one in self.responses if not isinstance(one.question, CrossOff)]
        results = []
        if totals:
            hinted = sum(response.correct and not response.unaided for response in totals)
            extra = f", and {hinted} more with a hint" if hinted else ""
            what = "Puzzles" if _noun(totals) == "puzzle" else "Totals"
            right = sum(response.unaided for response in totals)
            results.append(f"{what}: {right} of {len(totals)} right{extra}.")
        if possible := sum(roll.possible for roll in rolls):
            found = sum(len(roll.found) for roll in rolls)
            false = sum(len(roll.false) for roll in rolls)
            in_rolls = f" in {counted(len(rolls), 'roll')}"
            extra = f", and {false} marked by mistake" if false else ""
            results.append(f"Cross-offs: {found} of {possible} found{in_rolls}{extra}.")
        return results

    @cached_property
    def _all_gains(self) -> list[str]:
        if not self.responses:
            return []
        overview = self.overview
        said = gains(overview.mastery, self.before, self.responses, overview.today.toordinal())
        finished = [TASK_IS_FINISHED] if self.has_finished_task else []
        return [*finished, *said]

    @property
    def gains(self) -> list[str]:
        task_news = self.overview.task_news if self.responses else ""
        return list(filter(None, [task_news, *self._all_gains]))[:_MOST_GAINS]

    @property
    def what_next(self) -> str:
        missed = [one for one in self.responses if one.was_tried and not one.unaided]
        facts = dict.fromkeys(fact_of(response.question) for response in missed)
        coming = [fact for fact in facts if fact and self.overview.will_ask(fact)]
        return f"Coming back soon: {some(coming)}." if coming else ""

    @property
    def stars(self) -> str:
        earned = self.overview.earned
        prize = " You can pick a prize!" if earned.can_buy else ""
        return f"You have {counted(earned.to_spend, 'star')}.{prize}"

    @property
    def lines(self) -> list[str]:
        return list(filter(None, [self.headline, *self.gains, *self.results, self.what_next]))


class DaySummary(Summary):
    """Two or three lines, of all of the day's rounds, whichever windows they were done in."""

    @cached_property
    def today(self) -> Today:
        return Today(self.overview)

    @property
    def _record(self) -> DayRecord:
        return self.overview.mastery.rounds.on(self.before.day)

    @property
    def headline(self) -> str:
        asked = self._record.asked
        tried = sum(one.was_tried for one in asked)
        if not self._record.was_tried():
            return "" if self.today.round else "That's all of today's practice."
        right = sum(one.well for one in asked)
        # A roll goes well without being perfect, so this never says that every one was right.
        cheer = _cheer(min(right, len(asked) - 1), tried, len(asked))
        return f"You did {counted(tried, 'question')} today. {cheer}".strip()

    @property
    def results(self) -> list[str]:
        return []

    @property
    def gains(self) -> list[str]:
        return self._all_gains[:1] if self._record.was_tried() else []

    @property
    def lines(self) -> list[str]:
        stars = [self.stars] if self._record.was_tried() else []
        return list(filter(None, [self.headline, " ".join([*self.gains, *stars]), self.what_next]))

    @property
    def what_next(self) -> str:
        today = self.today
        if self.overview.today.toordinal() != self.before.day:
            return "It is past midnight. New rounds start with the new day."
        if today.round:
            return "The rest will wait for you."
        if today.has_played or self.household.is_piped:
            return self.overview.task_news or today.tomorrow
        if today.drill:
            return "Now it's time for your drill!"
        if today.fixture.left:
            return "Now your game is waiting!"
        return f"Now a game? {today.fixture.rival} is ready to play!"


def _cheer(right: int, tried: int, asked: int) -> str:
    """Skipping and guessing are not praised as effort."""
    if asked < _FEWEST_TO_CHEER:
        return ""
    if right == asked:
        return "Every one right!"
    if right >= 0.8 * asked:
        return "Great work!"
    if right >= 0.5 * asked:
        return "Good work!"
    return "You stuck with it!" if tried >= 0.8 * asked else ""


def _noun(responses: Sequence[Response]) -> str:
    are_puzzles = all(response.question.skill == "puzzle" for response in responses)
    return "puzzle" if are_puzzles else "question"
