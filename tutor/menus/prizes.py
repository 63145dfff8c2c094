"""The prizes that a child has won, and choosing the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from exercises.prizes import Prize, won_for
from tutor.activities.practice.overview import Overview
from tutor.learner.earned import WISH
from tutor.menus.asking import menu
from tutor.menus.steps import Choose, Dialog, Option
from tutor.menus.visit import Visit


@dataclass(kw_only=True)
class Shelf(Choose):
    """An option for each of `prizes`, and a word to put under it."""

    prizes: Sequence[Prize]
    labels: Sequence[str]
    points_first = True


def prizes(visit: Visit) -> Dialog[None]:
    return menu(partial(_shelf, visit))


def _shelf(visit: Visit) -> Shelf:
    """Those that are won, the newest first, and then those to work toward."""
    overview, store = Overview(visit.household, visit.learner), visit.household.store
    earned, settings = overview.earned, visit.learner.settings
    won = {win.prize: win for win in reversed(earned.wins)}

    def choose(key: str, value: str) -> None:
        store.set_setting(visit.learner, key, value)

    options, labels = [], []
    for prize, win in won.items():
        is_worn = prize == earned.worn(settings, prize.kind)
        wear = partial(choose, prize.kind, "none" if is_worn else prize.key)
        options.append(Option(prize.title, wear, f"You won it {won_for(win.milestone)}."))
        labels.append("in use" if is_worn else "yours")
    for prize in earned.on_offer:
        is_next = prize == overview.wish
        detail = overview.next_prize if is_next else "Choose it, and it is your next prize."
        options.append(Option(prize.title, partial(choose, WISH, prize.key), detail))
        labels.append("next prize" if is_next else "")
    return Shelf(
        "Which prize?",
        options,
        title="My prizes",
        corner=f"{len(won)} won",
        help_page="help/map",
        prizes=[*won, *earned.on_offer],
        labels=labels,
    )
