"""Sign-in, for a grown-up: the cards, and whose device this is."""

from collections.abc import Sequence
from functools import partial

from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.household.sign_in.cards import card_to_show, new_card
from tutor.household.sign_in.device import LEFT_SECONDS, SignIn
from tutor.learner.names import Learner, by_name
from tutor.menus.asking import confirm, menu
from tutor.menus.steps import Choose, Dialog, Option, Saved, Say
from tutor.menus.visit import Visit
from tutor.reports.cards import CARDS_FILE, cards_page
from tutor.reports.files import save_named


def all_cards(visit: Visit) -> Dialog[None]:
    store = visit.household.store
    if not store.learners:
        raise Illegal("There are no learners yet, so there are no cards.")

    def build() -> Choose:
        learners = by_name(store.learners)
        options = [Option(learner.name, partial(one_card, visit, learner)) for learner in learners]
        print_all = Option("print them all", partial(printing_cards, visit, learners), key="+")
        return Choose(
            "Whose card would you like to see?",
            options,
            title="Grown-ups · Sign-in cards",
            is_of_names=True,
            buttons=[print_all],
        )

    return menu(build)


def one_card(visit: Visit, learner: Learner) -> Dialog[None]:
    def build() -> Choose:
        pictures = card_to_show(visit.household.store, learner).pictures
        options = [
            Option("Done", None),
            Option("Print it", partial(printing_cards, visit, [learner]), "with its pictures"),
            Option("New pictures", partial(_renewing, visit, learner), "if a secret is out"),
        ]
        question = f"{learner.name}'s pictures are {listed(pictures)}, in that order."
        return Choose(question, options, title="Grown-ups · Sign-in cards")

    return menu(build)


def _renewing(visit: Visit, learner: Learner) -> Dialog[None]:
    effect = "the old ones stop working, and they are signed out"
    if not (yield from confirm(f"Make new pictures for {learner.name}?", effect)):
        return
    is_playing_here = learner.id == visit.learner.id
    new_card(visit.household.store, learner)
    if is_playing_here:
        # Sign them in again, or this page would close before the new card was seen.
        visit.play_as(learner)


def printing_cards(visit: Visit, learners: Sequence[Learner]) -> Dialog[None]:
    household = visit.household
    html = cards_page(household.store, learners)
    path = save_named(household.documents(), CARDS_FILE, html, household.store.path)
    yield Saved(path)


def whose_device(sign_in: SignIn) -> Dialog[None]:
    options = [
        Option("Shared", "shared", f"it signs out after {LEFT_SECONDS // 60} minutes with no tap"),
        Option("A family's", "family", "it stays signed in"),
    ]
    whose = "a family's" if sign_in.is_a_familys else "shared"
    chosen = yield Choose(f"This device is {whose}. What shall it be?", options)
    if chosen == "family":
        sign_in.make_a_familys()
        yield Say("This device now stays signed in.")
    elif chosen == "shared":
        sign_in.make_shared()
        yield Say("This device now signs out by itself.")
