"""Sign-in cards, to print and cut out."""

from collections.abc import Sequence

from tutor.household.sign_in.cards import card_to_show
from tutor.learner.names import Learner, by_name
from tutor.reports.as_html import render
from tutor.store.store import Store

CARDS_FILE = "sign-in cards.html"


def cards_page(store: Store, learners: Sequence[Learner]) -> str:
    """An HTML page with a card for each learner, in order of name."""
    cards = []
    for learner in by_name(learners):
        card = card_to_show(store, learner)
        cards.append((learner.name, card.pictures))
    return render("cards.html", cards=cards)
