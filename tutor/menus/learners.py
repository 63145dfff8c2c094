"""Who is playing: picking, adding, renaming and removing learners."""

from functools import partial

from tutor.household.settings import READ_ALOUD
from tutor.learner.names import GUEST, Learner, by_name
from tutor.menus import day
from tutor.menus.asking import confirm, doing, following, pick
from tutor.menus.illustrations import Logo
from tutor.menus.pin import guarded
from tutor.menus.signing_in import proving
from tutor.menus.steps import Choose, Dialog, Option, Place, Say, Type, Work
from tutor.menus.visit import BackHome, Opening, Visit
from tutor.store.acts import removing

_FEW = 4


def who_is_playing(visit: Visit, opening: Opening | None = None) -> Dialog[Opening | None]:
    """Returns where a learner who is new should go first, if there is no `opening` already."""
    store = visit.household.store
    place = Place(visit.learner.name if visit.player else "")

    def adding() -> Dialog[Learner | None]:
        return guarded(visit, _adding_with_a_card(visit)) if visit.sign_in else _adding(visit)

    def build() -> Choose:
        everyone = by_name(store.learners)
        buttons = [
            Option("rename", lambda: guarded(visit, _renaming(visit, place.label)), key="="),
            Option("remove", lambda: guarded(visit, _removing(visit, place.label)), key="-"),
            Option("grown-ups", partial(for_grown_ups, visit), key="#"),
        ]
        if not everyone:
            buttons = buttons[-1:]
        if visit.hall and everyone:
            buttons.append(Option("class race", partial(_class_race, visit), key="!"))
        return Choose(
            "Who is playing?",
            [
                *(Option(learner.name, learner) for learner in everyone),
                Option(
                    "New learner",
                    adding,
                    "with a grown-up" if visit.sign_in else "add your name",
                    "+",
                ),
                Option("Guest", GUEST, "nothing is saved", "*"),
            ],
            title="Dice Tutor",
            help_page="help/learners",
            buttons=buttons,
            picture=(lambda _: Logo()) if len(everyone) <= _FEW else None,
            is_of_names=True,
            is_first=not visit.player,
            is_read_to_anyone=any(map(READ_ALOUD.of, everyone)),
        )

    visit.needs_learner = False
    try:
        is_empty = not (store.learners or store.removed_learners or visit.sign_in)
        while True:
            visit.lock_up()
            known = {learner.id for learner in store.learners}
            chosen = adding if is_empty else (yield following(build, place))
            if chosen is None:
                return None
            task = chosen if callable(chosen) else partial(proving, visit, chosen)
            chosen = yield from doing(task)
            if isinstance(chosen, Learner):
                visit.play_as(chosen)
                is_new = not chosen.is_guest and not chosen.grade and chosen.id not in known
                return day.going_on if is_new and not opening else None
            if is_empty and not store.learners:
                return None
            is_empty = False
    finally:
        visit.needs_learner = True


def switching(visit: Visit) -> Dialog[None]:
    opening = yield from who_is_playing(visit)
    if visit.news_of_learner:
        raise BackHome
    yield from visit.loading([visit.learner])
    if opening:
        yield from opening(visit)


def for_grown_ups(visit: Visit) -> Dialog[None]:
    from tutor.menus.grown_ups.hub import hub

    needed = visit.needs_learner
    visit.needs_learner = False
    try:
        yield from guarded(visit, hub(visit))
    finally:
        visit.needs_learner = needed


def _class_race(visit: Visit) -> Dialog[None]:
    from tutor.menus.race import holding_a_race

    return guarded(visit, holding_a_race(visit))


def _adding_with_a_card(visit: Visit) -> Dialog[Learner | None]:
    """The grown-up sees the new card, and the child is then signed in."""
    from tutor.menus.grown_ups.cards import one_card

    added = yield from _adding(visit)
    if added and not added.is_guest:
        yield from one_card(visit, added)
    return added


def _adding(visit: Visit) -> Dialog[Learner | None]:
    store = visit.household.store
    is_first = not store.learners
    where = "the main computer" if visit.household.is_on_network else "this computer"
    has_a_way_back = visit.player or store.removed_learners or visit.sign_in

    def is_needless() -> bool | None:
        """The first learners may be added elsewhere, as when a teacher adds the class."""
        return True if is_first and store.learners else None

    added = yield Type(
        "Hi! What is your name?",
        f"It stays on {where}.",
        store.add_learner,
        title="Dice Tutor",
        help_page="help/learners",
        enter="go",
        is_read_to_anyone=True,
        is_first=is_first and not has_a_way_back,
        buttons=[Option("be a guest", GUEST, key="tab")],
        settled=is_needless,
    )
    return added if isinstance(added, Learner) else None


def _which(visit: Visit, question: str, pointed_at: str) -> Dialog[Learner | None]:
    store = visit.household.store
    if learner := visit.household.only_learner():
        return learner
    return (
        yield from pick(
            question,
            lambda: by_name(store.learners),
            lambda learner: learner.name,
            start_at=pointed_at,
        )
    )


def _renaming(visit: Visit, pointed_at: str) -> Dialog[None]:
    if learner := (yield from _which(visit, "Whose name shall change?", pointed_at)):
        yield Type(
            f"What is the new name for {learner.name}?",
            "All of their progress stays with them.",
            partial(visit.household.store.rename, learner),
            text=learner.name,
            enter="rename",
        )


def _removing(visit: Visit, pointed_at: str) -> Dialog[None]:
    learner = yield from _which(visit, "Who shall be removed?", pointed_at)
    if learner and (yield from confirm(f"Remove {learner.name}?", "they can be brought back")):
        store = visit.household.store
        yield Work("Making a backup first…", lambda _: removing.remove(store, [learner]))
        yield Say("To undo that, choose grown-ups, more, and then Bring back.")
