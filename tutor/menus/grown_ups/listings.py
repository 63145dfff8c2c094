"""Looking at an assignment's table or a drill's ranking, and saving it."""

from functools import partial

from exercises.errors import Illegal
from exercises.phrases import counted
from tutor.household.assignment import assigned_drills
from tutor.menus.asking import SlowReading, menu, pick
from tutor.menus.progress import progress
from tutor.menus.steps import Dialog, Option, Place, Saved, Show, Type
from tutor.menus.visit import Visit
from tutor.reports.assignment_table import assignment_table, assignments_of
from tutor.reports.files import save_named
from tutor.reports.formats import rendered_listing
from tutor.reports.parts import Section
from tutor.reports.ranking import played_challenge, ranking
from tutor.reports.table import Listing


def _page(visit: Visit, name: str, listing: Listing, place: Place) -> Show:
    def save(form: str) -> Dialog[None]:
        household = visit.household
        shown = listing
        if place.sort:
            column, reverse = place.sort
            shown = listing._replace(table=listing.table.sorted_by(column, reverse=reverse))
        text = rendered_listing(shown, form)
        yield Saved(save_named(household.documents(), f"{name}.{form}", text, household.store.path))

    return Show(
        [Section("", [listing.table])],
        title=listing.title,
        buttons=[
            Option("page to print", partial(save, "html"), key="s"),
            Option("CSV", partial(save, "csv"), key="c"),
        ],
        open_row=lambda learner: partial(progress, visit, learner),
    )


def assignments(visit: Visit) -> Dialog[None]:
    store = visit.household.store
    today = visit.household.clock.today()
    place = Place()
    found = assignments_of(store)
    if not found:
        raise Illegal("Nothing has been assigned yet.")
    task = yield from pick(
        "Which assignment?",
        lambda: list(found),
        lambda each: each.what,
        lambda each: (
            f"set {each.given:%b} {each.given.day}, for {counted(len(found[each]), 'pupil')}"
        ),
    )
    if task:
        reading = SlowReading(
            lambda: store.database.cache.version,
            lambda _: assignment_table(store, task, today),
        )
        yield from menu(
            lambda: _page(visit, "assignment", reading.get(), place), place, reading.prepare
        )


def drill_results(visit: Visit) -> Dialog[None]:
    store = visit.household.store
    place = Place()
    assigned = [challenge.code for challenge in assigned_drills(store.learners)]
    challenge = yield Type(
        "Type the drill's code.",
        read=partial(played_challenge, store),
        text=next(iter(assigned), ""),
    )
    if challenge:
        yield from menu(lambda: _page(visit, "drill", ranking(store, challenge), place), place)
