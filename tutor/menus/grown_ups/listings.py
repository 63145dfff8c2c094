"""Looking at an assignment's table or a drill's ranking, and saving it."""

from functools import partial

from exercises.errors import Illegal
from exercises.phrases import counted
from tutor.household.assignment import assigned_drills
from tutor.learner.assignment import Assignment
from tutor.menus.asking import SlowReading, menu, pick
from tutor.menus.dates import short_date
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
    """A listing that can be saved in the order that it is shown, in a file of this `name`."""

    def save(suffix: str) -> Dialog[None]:
        household = visit.household
        shown = listing
        if place.sort:
            column, reverse = place.sort
            shown = listing._replace(table=listing.table.sorted_by(column, reverse=reverse))
        text = rendered_listing(shown, suffix)
        path = save_named(household.documents(), f"{name}.{suffix}", text, household.store.path)
        yield Saved(path)

    buttons = [
        Option("page to print", partial(save, "html"), key="s"),
        Option("CSV", partial(save, "csv"), key="c"),
    ]
    return Show(
        [Section("", [listing.table])],
        title=listing.title,
        buttons=buttons,
        open_row=lambda learner: partial(progress, visit, learner),
    )


def assignments(visit: Visit) -> Dialog[None]:
    store = visit.household.store
    today = visit.household.clock.today()
    place = Place()
    pupils_by_task = assignments_of(store)
    if not pupils_by_task:
        raise Illegal("Nothing has been assigned yet.")

    def detail(task: Assignment) -> str:
        pupils = counted(len(pupils_by_task[task]), "pupil")
        return f"set {short_date(task.given)}, for {pupils}"

    tasks = list(pupils_by_task)
    chosen = yield from pick("Which assignment?", lambda: tasks, lambda task: task.what, detail)
    if not chosen:
        return
    reading = SlowReading(
        version=lambda: store.database.cache.version,
        read=lambda _: assignment_table(store, chosen, today),
    )

    def build() -> Show:
        return _page(visit, "assignment", reading.get(), place)

    yield from menu(build, place, reading.prepare)


def drill_results(visit: Visit) -> Dialog[None]:
    store = visit.household.store
    place = Place()
    assigned_codes = [challenge.code for challenge in assigned_drills(store.learners)]
    suggestion = assigned_codes[0] if assigned_codes else ""
    challenge = yield Type(
        "Type the drill's code.",
        read=partial(played_challenge, store),
        text=suggestion,
    )
    if not challenge:
        return

    def build() -> Show:
        return _page(visit, "drill", ranking(store, challenge), place)

    yield from menu(build, place)
