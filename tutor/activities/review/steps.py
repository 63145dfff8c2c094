"""The steps that a review of any game has: a missed total, and the choice that lost most."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from exercises import coach, wording
from exercises.decisions import Decision
from exercises.dice import named
from exercises.hints import WORKED, total_hint
from exercises.questions import Total
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.games.log import Entry, work_in

_TRIFLE = 0.01
_PAST = {"keep": "kept", "reroll": "rerolled", "pick": "picked", "call": "called"}


def step(text: str, details: Iterable[str] = (), shown: Prompt | None = None) -> Prompt:
    """`shown` has its dice and board. Line mode says the `details` that the screens draw."""
    prompt = shown or Prompt(ask=Ask.READ)
    dice = [f"The dice: {named(prompt.dice)}."] if prompt.dice else []
    line = " ".join([text, *dice, *(f"{detail}." for detail in details), prompt.tip])
    return replace(prompt, text=text, line=line.strip())


def has_a_slip(entry: Entry, seat: int) -> bool:
    work = work_in(entry, seat)
    return work is not None and work.slips > 0


def missed_total(when: str, name: str, question: Total) -> Prompt:
    working = total_hint(question, WORKED)
    solved = wording.answer(question)
    shown = Prompt(ask=Ask.READ, arithmetic=solved, steps=working.steps, picture=working.picture)
    details = dict.fromkeys([*working.steps, solved])
    return step(f"{when}: {name} needed help with this one.", details, shown)


def costliest(name: str, decisions: Iterable[tuple[str, Decision, Prompt]]) -> list[Prompt]:
    """Each decision comes with when it was made, and the table as it then stood.

    A trifle, such as green's quarter of a point over black, is not spoken of.
    """
    losing = [made for made in decisions if _shows_a_loss(made[1])]
    if not losing:
        return []
    when, decision, table = max(losing, key=lambda made: made[1].loss)
    figures = [
        f"{option[0].upper()}{option[1:]}: {_figure(decision, worth)}"
        for option, worth in decision.worths.items()
    ]
    verb, _, what = decision.chosen.partition(" ")
    text = f"{when}: {name} {_PAST[verb]} {what}. It is better to {decision.best}."
    tip = f"Over many tries, each choice gets that many {decision.unit}."
    return [step(text, figures, replace(table, steps=tuple(figures), tip=tip))]


def _shows_a_loss(decision: Decision) -> bool:
    best = decision.worths[decision.best]
    chosen = _figure(decision, decision.worths[decision.chosen])
    return decision.loss > _TRIFLE * best and chosen != _figure(decision, best)


def _figure(decision: Decision, worth: Fraction) -> str:
    return coach.in_100(worth) if decision.is_a_chance else coach.about(worth)
