"""Who is playing: picking, adding, renaming and removing learners."""

from functools import partial

from tutor.household.settings import READ_ALOUD
from tutor.learner.names import GUEST, Learner, by_name
from tutor.menus import day
from tutor.menus.asking import confirm, doing, live_page, pick
from tutor.menus.illustrations import Logo
from tutor.menus.pin import guarded
from tutor.menus.signing_in import identifying
from tutor.menus.steps import Choose, Dialog, Option, Place, Say, SlowWork, Type
from tutor.menus.visit import BackHome, Opening, Visit
from tutor.store.acts import removing

_MOST_NAMES_WITH_A_LOGO = 4


def who_is_playing(visit: Visit, opening: Opening | None = None) -> Dialog[Opening | None]:
    """Ask who is playing, and play as them. Going back leaves the player as they were.

    Returns where a learner who is new should go first, if there is no `opening` already.
    """
    store = visit.household.store
    place = Place(visit.learner.name if visit.player else "")
    build = partial(_learners_page, visit, place)
    visit.needs_learner = False
    try:
        # With nobody to choose from, the first question is the new learner's name.
        skips_the_list = not (store.learners or store.removed_learners or visit.sign_in)
        while True:
            visit.lock_up()
            known_ids = {learner.id for learner in store.learners}
            if skips_the_list:
                chosen = partial(_new_learner, visit)
            else:
                chosen = yield live_page(build, place)
            if chosen is None:
                return None
            task = chosen if callable(chosen) else partial(identifying, visit, chosen)
            result = yield from doing(task)
            if isinstance(result, Learner):
                visit.play_as(result)
                is_new = not result.is_guest and not result.grade and result.id not in known_ids
                return day.going_on if is_new and not opening else None
            if skips_the_list and not store.learners:
                return None
            skips_the_list = False
    finally:
        visit.needs_learner = True


def _learners_page(visit: Visit, place: Place) -> Choose:
    """Each value is a learner to play as, or a task to do."""
    everyone = by_name(visit.household.store.learners)
    options = [Option(learner.name, learner) for learner in everyone]
    how_to_add = "with a grown-up" if visit.sign_in else "add your name"
    options.append(Option("New learner", partial(_new_learner, visit), how_to_add, "+"))
    options.append(Option("Guest", GUEST, "nothing is saved", "*"))

    def rename() -> Dialog[None]:
        return guarded(visit, _renaming(visit, place.label))

    def remove() -> Dialog[None]:
        return guarded(visit, _removing(visit, place.label))

    buttons = []
    if everyone:
        buttons.append(Option("rename", rename, key="="))
        buttons.append(Option("remove", remove, key="-"))
    buttons.append(Option("grown-ups", partial(for_grown_ups, visit), key="#"))
    if visit.hall and everyone:
        buttons.append(Option("class race", partial(_class_race, visit), key="!"))
    page = Choose(
        "Who is playing?",
        options,
        title="Dice Tutor",
        help_page="help/learners",
        buttons=buttons,
        is_of_names=True,
        is_first=not visit.player,
        is_read_to_anyone=any(map(READ_ALOUD.of, everyone)),
    )
    if len(everyone) <= _MOST_NAMES_WITH_A_LOGO:
        page.picture = lambda _: Logo()
    return page


def switching(visit: Visit) -> Dialog[None]:
    """Change who is playing, from home."""
    opening = yield from who_is_playing(visit)
    if visit.news_of_learner:
        raise BackHome
    yield from visit.loading([visit.learner])
    if opening:
        yield from opening(visit)


def for_grown_ups(visit: Visit) -> Dialog[None]:
    from tutor.menus.grown_ups.hub import hub

    needed_learner = visit.needs_learner
    visit.needs_learner = False
    try:
        yield from guarded(visit, hub(visit))
    finally:
        visit.needs_learner = needed_learner


def _class_race(visit: Visit) -> Dialog[None]:
    from tutor.menus.race import holding_a_race

    return guarded(visit, holding_a_race(visit))


def _new_learner(visit: Visit) -> Dialog[Learner | None]:
    """Where learners sign in, only a grown-up may add one."""
    if visit.sign_in:
        return guarded(visit, _adding_with_a_card(visit))
    return _adding(visit)


def _adding_with_a_card(visit: Visit) -> Dialog[Learner | None]:
    """The grown-up sees the new card, and the child is then signed in."""
    from tutor.menus.grown_ups.cards import one_card

    added = yield from _adding(visit)
    if added and not added.is_guest:
        yield from one_card(visit, added)
    return added


def _adding(visit: Visit) -> Dialog[Learner | None]:
    """Ask for a name. Returns the new learner or the guest, or None if nobody was added."""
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


def _picking_a_learner(visit: Visit, question: str, pointed_at: str) -> Dialog[Learner | None]:
    """Ask for a learner, starting at the name `pointed_at`. If there is only one, take them."""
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
    if learner := (yield from _picking_a_learner(visit, "Whose name shall change?", pointed_at)):
        yield Type(
            f"What is the new name for {learner.name}?",
            "All of their progress stays with them.",
            partial(visit.household.store.rename, learner),
            text=learner.name,
            enter="rename",
        )


def _removing(visit: Visit, pointed_at: str) -> Dialog[None]:
    learner = yield from _picking_a_learner(visit, "Who shall be removed?", pointed_at)
    if not learner:
        return
    if (yield from confirm(f"Remove {learner.name}?", "they can be brought back")):
        store = visit.household.store
        yield SlowWork("Making a backup first…", lambda _: removing.remove(store, [learner]))
        yield Say("To undo that, choose grown-ups, more, and then Bring back.")
