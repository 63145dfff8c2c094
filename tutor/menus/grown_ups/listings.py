"""Looking at the class table or a drill's ranking, and saving it."""

from functools import partial

from tutor.household.assignment import assigned_drills
from tutor.learner.names import by_name
from tutor.menus.asking import SlowReading, menu
from tutor.menus.progress import progress
from tutor.menus.steps import Dialog, Option, Place, Saved, Show, Type
from tutor.menus.visit import Visit
from tutor.reports import class_tables
from tutor.reports.files import save_table
from tutor.reports.formats import rendered_listing
from tutor.reports.outline import Outline
from tutor.reports.parts import Section
from tutor.reports.table import Listing
from tutor.store.log import Track


def _page(visit: Visit, name: str, listing: Listing, place: Place) -> Show:
    def save(form: str) -> Dialog[None]:
        household, shown = visit.household, listing
        if place.sort:
            column, reverse = place.sort
            shown = listing._replace(table=listing.table.sorted_by(column, reverse=reverse))
        text = rendered_listing(shown, form)
        yield Saved(save_table(household.documents(), f"{name}.{form}", text, household.store.path))

    return Show(
        [Section("", [listing.table])],
        title=listing.title,
        buttons=[
            Option("page to print", partial(save, "html"), key="s"),
            Option("CSV", partial(save, "csv"), key="c"),
        ],
        open_row=lambda learner: partial(progress, visit, learner),
    )


def everyone(visit: Visit) -> Dialog[None]:
    store, clock, place = visit.household.store, visit.household.clock, Place()
    outlines: dict[str, tuple[object, Outline]] = {}

    def read(track: Track) -> Listing:
        """Only those whose record has changed are read again."""
        pupils, today = by_name(store.learners), clock.today()
        for pupil in pupils:
            version = store.record_version(pupil), today
            if pupil.id not in outlines or outlines[pupil.id][0] != version:
                outlines[pupil.id] = version, class_tables.outline(store, pupil, today, None, track)
        return class_tables.class_table([outlines[pupil.id][1] for pupil in pupils], "all time")

    reading = SlowReading(lambda: (store.cache.version, clock.today()), read)
    return menu(lambda: _page(visit, "class", reading.get(), place), place, reading.prepare)


def ranking(visit: Visit) -> Dialog[None]:
    store, place = visit.household.store, Place()
    assigned = [challenge.code for challenge in assigned_drills(store.learners)]
    challenge = yield Type(
        "Type the drill's code.",
        read=partial(class_tables.played_challenge, store),
        text=next(iter(assigned), ""),
    )
    if challenge:
        yield from menu(
            lambda: _page(visit, "drill", class_tables.ranking(store, challenge), place), place
        )
