"""The steps that a review of any game has: a missed total, and the choice that lost most."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from exercises import coach, wording
from exercises.decisions import Decision
from exercises.dice import named
from exercises.hints import WORKED, total_hint
from exercises.questions import Total
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.games.log import Entry, work_in

_TRIFLING_SHARE = 0.01
"""A loss below this share, such as green's quarter of a point over black, is not spoken of."""
_PAST_TENSE = {"keep": "kept", "reroll": "rerolled", "pick": "picked", "call": "called"}


class DecisionMade(NamedTuple):
    """A player's decision, with when it was made and the table as it then stood."""

    when: str
    decision: Decision
    table: Prompt


def step(text: str, details: Iterable[str] = (), shown: Prompt | None = None) -> Prompt:
    """Return a step of a review, with the dice and the board of `shown`.

    `details` are what the screens draw there, which line mode must say in words.
    """
    prompt = shown or Prompt(ask=Ask.READ)
    sentences = [text]
    if prompt.dice:
        sentences.append(f"The dice: {named(prompt.dice)}.")
    sentences += [f"{detail}." for detail in details]
    sentences.append(prompt.tip)
    return replace(prompt, text=text, line=" ".join(sentences).strip())


def has_a_slip(entry: Entry, seat: int) -> bool:
    """Whether this seat did the work for an entry of the log, and missed or needed help."""
    work = work_in(entry, seat)
    return work is not None and work.slips > 0


def missed_total(when: str, name: str, question: Total) -> Prompt:
    """Return a step that shows the whole working of a total."""
    working = total_hint(question, WORKED)
    solved = wording.answer(question)
    shown = Prompt(ask=Ask.READ, arithmetic=solved, steps=working.steps, picture=working.picture)
    details = dict.fromkeys([*working.steps, solved])
    return step(f"{when}: {name} needed help with this one.", details, shown)


def costliest(name: str, decisions: Iterable[DecisionMade]) -> list[Prompt]:
    """Return a step on the decision that lost the most, or no step if none lost much."""
    losing = [made for made in decisions if _shows_a_loss(made.decision)]
    if not losing:
        return []
    when, decision, table = max(losing, key=lambda made: made.decision.loss)
    figures = []
    for option, worth in decision.worths.items():
        capitalized = option[0].upper() + option[1:]
        figures.append(f"{capitalized}: {_figure(decision, worth)}")
    verb, _, what = decision.chosen.partition(" ")
    text = f"{when}: {name} {_PAST_TENSE[verb]} {what}. It is better to {decision.best}."
    tip = f"Over many tries, each choice gets that many {decision.unit}."
    return [step(text, figures, replace(table, steps=tuple(figures), tip=tip))]


def _shows_a_loss(decision: Decision) -> bool:
    """Whether the choice lost more than a trifle, and enough to show in the rounded figures."""
    best_worth = decision.worths[decision.best]
    chosen_worth = decision.worths[decision.chosen]
    figures_differ = _figure(decision, chosen_worth) != _figure(decision, best_worth)
    return figures_differ and decision.loss > _TRIFLING_SHARE * best_worth


def _figure(decision: Decision, worth: Fraction) -> str:
    """Write what an option is worth, rounded as a child reads it."""
    return coach.in_100(worth) if decision.is_a_chance else coach.about(worth)
