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
    store = visit.household.store
    cards.card_to_ask_for(store, learner)
    card: Card | None = yield TapPictures(
        f"{learner.name}, tap your three pictures.",
        cards.PICTURES,
        cards.PICTURES_ON_A_CARD,
        partial(cards.check_pictures, visit.household, learner),
        title="Sign in",
        help_page="help/sign-in",
        is_read_to_anyone=any(map(READ_ALOUD.of, store.learners)),
    )
    return card


def proving(visit: Visit, learner: Learner) -> Dialog[Learner | None]:
    """Before a learner is played as. Returns them, or None if they went back."""
    if visit.may_play_as(learner) or (yield from _asking_for_pictures(visit, learner)):
        return learner
    return None


def seating(visit: Visit, learners: Iterable[Learner]) -> Dialog[bool]:
    """Each of the others gives their pictures, which hold until home. False if one would not."""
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
