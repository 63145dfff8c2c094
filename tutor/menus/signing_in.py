"""Asking a learner for their pictures, and signing out."""

from collections.abc import Iterable
from functools import partial

from tutor.household.settings import READ_ALOUD
from tutor.household.sign_in import cards
from tutor.household.sign_in.cards import Card
from tutor.learner.names import Learner
from tutor.menus.steps import Dialog, TapPictures
from tutor.menus.visit import BackHome, Visit


def _asking_for_pictures(visit: Visit, learner: Learner) -> Dialog[Card | None]:
    """Returns the learner's card once they have tapped its pictures, or None for going back."""
    store = visit.household.store
    cards.card_to_ask_for(store, learner)  # This refuses a learner who has no card.
    check = partial(cards.check_pictures, visit.household, learner)
    anyone_is_read_to = any(map(READ_ALOUD.of, store.learners))
    card: Card | None = yield TapPictures(
        f"{learner.name}, tap your three pictures.",
        cards.PICTURES,
        cards.PICTURES_ON_A_CARD,
        check,
        title="Sign in",
        help_page="help/sign-in",
        is_read_to_anyone=anyone_is_read_to,
    )
    return card


def identifying(visit: Visit, learner: Learner) -> Dialog[Learner | None]:
    """Ask for a learner's pictures if need be. Returns the learner, or None for going back."""
    if visit.may_play_as(learner):
        return learner
    card = yield from _asking_for_pictures(visit, learner)
    return learner if card else None


def seating(visit: Visit, learners: Iterable[Learner]) -> Dialog[bool]:
    """Ask each other player for their pictures, which count until the window is back at home.

    Returns False if one of them went back.
    """
    for learner in learners:
        if visit.sign_in and not visit.may_play_as(learner):
            card = yield from _asking_for_pictures(visit, learner)
            if not card:
                return False
            visit.sign_in.add_companion(learner, card)
    return True


def sign_out(visit: Visit) -> None:
    visit.play_as(None)
    raise BackHome
