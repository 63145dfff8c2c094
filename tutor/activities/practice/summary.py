"""How a set went, in a child's words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from exercises.phrases import counted, listed
from exercises.questions import CrossOff
from exercises.skills import SKILLS, fact_of
from tutor.family.goal import Goal
from tutor.learner.attempt import Response
from tutor.learner.mastery import Mastery, went_well

_MOST_FACTS = 4


@dataclass(frozen=True)
class SetSummary:
    """What a child is told at the end of a set."""

    headline: str
    stars: int
    """From 1 to 3. Finishing earns the first."""
    results: tuple[str, ...]
    news: tuple[str, ...]
    coming_back: str
    goal: Goal | None = None

    @property
    def lines(self) -> list[str]:
        enough = self.goal.text if self.goal and self.goal.met else ""
        lines = (self.headline, *self.results, *self.news, self.coming_back, enough)
        return [line for line in lines if line]


def summarize(
    responses: Sequence[Response],
    mastery: Mastery,
    open_before: Collection[str],
    mastered_before: Collection[str],
) -> SetSummary:
    share = sum(map(went_well, responses)) / max(len(responses), 1)
    stars = 1 + (share >= 0.5) + (share >= 0.8)
    cheer = ("You stuck with it!", "Good work!", "Great work!")[stars - 1]
    if all(response.unaided for response in responses):
        cheer = "Every one right!"
    missed = {fact: 0 for it in responses if not it.unaided and (fact := fact_of(it.question))}
    return SetSummary(
        headline=f"You did {counted(len(responses), 'question')}. {cheer}" if responses else "",
        stars=stars,
        results=_results(responses),
        news=_news(mastery, open_before, mastered_before),
        coming_back=f"We will try {listed(list(missed)[:_MOST_FACTS])} again." if missed else "",
    )


def _results(responses: Sequence[Response]) -> tuple[str, ...]:
    rolls = [it.judged for it in responses if isinstance(it.question, CrossOff)]
    totals = [it for it in responses if not isinstance(it.question, CrossOff)]
    results = []
    if totals:
        results.append(f"Totals: {sum(it.correct for it in totals)} of {len(totals)} right.")
    if possible := sum(it.possible for it in rolls):
        found, false = sum(len(it.found) for it in rolls), sum(len(it.false) for it in rolls)
        extra = f", and {false} marked by mistake" if false else ""
        results.append(f"Cross-offs: {found} of {possible} found{extra}.")
    return tuple(results)


def _news(
    mastery: Mastery, open_before: Collection[str], mastered_before: Collection[str]
) -> tuple[str, ...]:
    facts = [
        it for it, tally in mastery.facts.items() if tally.mastered and it not in mastered_before
    ]
    skills = [SKILLS[key].title for key in mastery.open_skills if key not in open_before]
    news = []
    if facts:
        news.append(f"You know {listed(facts[:_MOST_FACTS])} by heart now!")
    if skills:
        news.append(f"New for you: {listed(skills)}")
    return tuple(news)
