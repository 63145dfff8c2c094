"""The prizes that a child has, and spending stars on another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from exercises.phrases import counted
from exercises.prizes import Prize, won_for
from tutor.household.earned import buy, check_can_buy, earned_by, stars_wanted
from tutor.menus.asking import menu
from tutor.menus.illustrations import PrizeCard
from tutor.menus.steps import Choose, Dialog, Option, Say
from tutor.menus.visit import Visit


@dataclass(kw_only=True)
class Shelf(Choose):
    """An option for each of `prizes`, and a word to put under it."""

    prizes: Sequence[Prize]
    labels: Sequence[str]
    just_won: Prize | None
    """One that was bought a moment ago."""
    points_first = True


def prizes(visit: Visit) -> Dialog[None]:
    return menu(partial(_shelf, visit, []))


def _shelf(visit: Visit, bought: list[Prize]) -> Shelf:
    """The child's own prizes, newest first, and then those on offer.

    `_buying` puts a prize in `bought`, and it is taken out here so that it is cheered only once.
    """
    visit.leave_if_mastery_is_slow()
    learner = visit.learner
    earned = earned_by(visit.household, learner)
    wins = earned.first_wins[::-1]
    options = []
    labels = []
    for win in wins:
        prize = win.prize
        is_worn = prize == earned.worn(learner.settings, prize.kind)
        choice = "none" if is_worn else prize.key
        about = f"You got it {won_for(win.milestone)}."
        if is_worn:
            about += " It is in use."
        options.append(Option(prize.title, partial(_use, visit, prize.kind, choice), about))
        labels.append("in use" if is_worn else "yours")
    offer = stars_wanted(earned) or f"You can get it for {earned.price} stars!"
    for prize in earned.on_offer:
        options.append(Option(prize.title, partial(_buying, visit, prize, bought), offer))
        labels.append(f"★ {earned.price}")
    owned = [win.prize for win in wins]
    just_won = bought.pop() if bought else None
    return Shelf(
        f"You have {counted(earned.to_spend, 'star')}. Which prize?",
        options,
        title="Prizes",
        corner=f"★ {earned.to_spend} to spend",
        help_page="help/prizes",
        prizes=[*owned, *earned.on_offer],
        labels=labels,
        just_won=just_won,
    )


def _use(visit: Visit, kind: str, key: str) -> None:
    visit.household.store.set_setting(visit.learner, kind, key)


def _buying(visit: Visit, prize: Prize, bought: list[Prize]) -> Dialog[None]:
    """No comes first, so that a stray Enter spends nothing."""
    earned = earned_by(visit.household, visit.learner)
    check_can_buy(earned, prize)
    options = [Option("No", False, "keep looking"), Option("Yes", True, "get it")]
    question = f"Get the {prize.title} for {earned.price} stars?"
    is_wanted = yield Choose(question, options, title="Prizes", picture=lambda _: PrizeCard(prize))
    if is_wanted:
        buy(visit.household, visit.learner, prize, earned.price)
        bought.append(prize)
        yield Say(f"The {prize.title} is yours!")
