"""Each learner's secret: three pictures, in order."""

import secrets
from collections.abc import Sequence

from pydantic import BaseModel

from exercises.errors import Illegal
from tutor.household.household import Household
from tutor.household.sign_in import tries
from tutor.learner.names import Learner
from tutor.store.store import Store

PICTURES = (
    "apple",
    "balloon",
    "boat",
    "car",
    "cat",
    "duck",
    "fish",
    "flower",
    "heart",
    "house",
    "key",
    "moon",
    "rocket",
    "sun",
    "tree",
    "umbrella",
)
PICTURES_ON_A_CARD = 3


class Card(BaseModel, frozen=True):
    """A learner's secret pictures.

    A card is made only when a grown-up asks, so nobody can claim a name by tapping it first.
    """

    pictures: tuple[str, ...]
    stamp: str
    """It differs from card to card, so that a new card ends whatever the old one opened."""


def card_of(store: Store, learner: Learner) -> Card | None:
    return store.locker.read(Card, (learner.id,))


def stamp_of(store: Store, learner: Learner) -> str:
    card = card_of(store, learner)
    return card.stamp if card else ""


def card_to_show(store: Store, learner: Learner) -> Card:
    """The learner's card, which is made now if they have none."""
    return card_of(store, learner) or new_card(store, learner)


def new_card(store: Store, learner: Learner) -> Card:
    """Make a card that differs from the old one. This signs the learner out everywhere."""
    old = card_of(store, learner)
    pictures = _draw_pictures()
    while old and pictures == old.pictures:
        pictures = _draw_pictures()
    card = Card(pictures=pictures, stamp=secrets.token_hex(8))
    store.locker.write(card, (learner.id,))
    return card


def _draw_pictures() -> tuple[str, ...]:
    """No picture comes twice, so a double tap does no harm."""
    return tuple(secrets.SystemRandom().sample(PICTURES, PICTURES_ON_A_CARD))


def card_to_ask_for(store: Store, learner: Learner) -> Card:
    """The card that the learner must match. Signing in is refused if they have none."""
    card = card_of(store, learner)
    if not card:
        raise Illegal(f"{learner.name} has no card yet. Ask a grown-up for one.")
    return card


def check_pictures(household: Household, learner: Learner, tapped: Sequence[str]) -> Card:
    """Return the learner's card if the tapped pictures match it, and else refuse."""
    household.store.check_is_here(learner)
    card = card_to_ask_for(household.store, learner)
    with tries.slowed(household, card.stamp):
        if tuple(tapped) != card.pictures:
            raise Illegal(f"Those are not {learner.name}'s pictures, in their order.")
    return card
