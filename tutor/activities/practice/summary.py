"""How a set went, and at the end of a day what was learned, in a child's words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from exercises.path import STOPS
from exercises.phrases import counted, listed
from exercises.questions import CrossOff
from exercises.skills import fact_of
from exercises.skills.base import Fact
from tutor.activities.practice.overview import Overview
from tutor.learner.attempt import Response
from tutor.learner.earned import Earned
from tutor.learner.model.mastery import stars_of, went_well

_MOST_NAMED = 3


@dataclass(frozen=True)
class SetSummary:
    """What a child is told at the end of a set."""

    overview: Overview
    headline: str
    stars: int
    """Earned in this set."""
    results: tuple[str, ...]
    news: tuple[str, ...]
    coming_back: str

    @property
    def ends_the_day(self) -> bool:
        return self.overview.goal.met

    @property
    def all_day(self) -> str:
        asked = self.overview.mastery.total.asked_on(self.overview.today.toordinal())
        return f"You did {counted(asked, 'question')} today."

    @property
    def lines(self) -> list[str]:
        ending = (self.overview.goal.text, self.overview.tomorrow) if self.ends_the_day else ()
        lines = (self.headline, *self.results, *self.news, self.coming_back, *ending)
        return [line for line in lines if line]


def summarize(
    responses: Sequence[Response],
    overview: Overview,
    before: Earned,
    known_before: Collection[Fact],
) -> SetSummary:
    stars = sum(map(stars_of, responses))
    share = sum(map(went_well, responses)) / max(len(responses), 1)
    cheer = ("You stuck with it!", "Good work!", "Great work!")[(share >= 0.5) + (share >= 0.8)]
    if len(responses) < _MOST_NAMED:
        cheer = ""
    elif all(response.unaided for response in responses):
        cheer = "Every one right!"
    facts = (fact_of(it.question) for it in responses if not it.unaided)
    missed = {fact: 0 for fact in facts if fact and overview.will_ask(fact)}
    learned = [it for it in overview.learned_today if overview.goal.met or it not in known_before]
    return SetSummary(
        overview,
        headline=f"You did {counted(len(responses), _noun(responses))}. {cheer}".strip()
        if responses
        else "",
        stars=stars,
        results=_results(responses),
        news=_news(learned, before, overview),
        coming_back=f"Coming back soon: {_some(list(missed))}." if missed else "",
    )


def _noun(responses: Sequence[Response]) -> str:
    return "puzzle" if all(it.question.skill == "puzzle" for it in responses) else "question"


def _some(things: Sequence[str]) -> str:
    rest = len(things) - _MOST_NAMED
    return listed([*things[:_MOST_NAMED], f"{rest} more"] if rest > 0 else things)


def _results(responses: Sequence[Response]) -> tuple[str, ...]:
    rolls = [it.judged for it in responses if isinstance(it.question, CrossOff)]
    totals = [it for it in responses if not isinstance(it.question, CrossOff)]
    results = []
    if totals:
        hinted = sum(it.correct and not it.unaided for it in totals)
        extra = f", and {hinted} more with a hint" if hinted else ""
        what = "Puzzles" if _noun(totals) == "puzzle" else "Totals"
        results.append(f"{what}: {sum(it.unaided for it in totals)} of {len(totals)} right{extra}.")
    if possible := sum(it.possible for it in rolls):
        found, false = sum(len(it.found) for it in rolls), sum(len(it.false) for it in rolls)
        extra = f", and {false} marked by mistake" if false else ""
        results.append(f"Cross-offs: {found} of {possible} found{extra}.")
    return tuple(results)


def _news(learned: Sequence[Fact], before: Earned, overview: Overview) -> tuple[str, ...]:
    now, was_skipped = overview.earned, overview.mastery.journey.was_skipped
    stops = [it for key, it in STOPS.items() if key in now.passed - before.passed]
    passed, skipped = (
        [it.name for it in stops if was_skipped(it) is wanted] for wanted in (False, True)
    )
    won = [it.title for it in now.prizes if it not in before.prizes]
    news = (
        f"You know {_some(learned)} by heart now!" if learned else "",
        f"You passed {_some(passed)}!" if passed else "",
        f"You are past {_some(skipped)} already!" if skipped else "",
        f"You won the {_some(won)}!" if won else "",
    )
    return tuple(filter(None, news))
