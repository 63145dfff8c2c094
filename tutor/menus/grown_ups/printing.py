"""Printing for a whole class in one go."""

from collections.abc import Sequence

from tutor.menus.progress import Period
from tutor.menus.steps import Choose, Dialog, Option, Saved, Work
from tutor.menus.visit import Visit
from tutor.reports import class_tables
from tutor.reports.files import save_named
from tutor.reports.formats import rendered_listing, reports_page
from tutor.reports.outline import Outline
from tutor.reports.summary import summarize
from tutor.reports.worksheet import worksheets
from tutor.store.log import Track


def printing(visit: Visit, pupils: Sequence[Outline], period: Period) -> Dialog[None]:
    household, learners = visit.household, [pupil.learner for pupil in pupils]
    options = [
        Option("Worksheets", "worksheets.html", "one for each pupil, to fit them"),
        Option("Reports", "reports.html", "one for each pupil, to send home"),
        Option("The register", "class.html", "one table"),
        Option("The register as CSV", "class.csv", "for a spreadsheet"),
    ]
    if not (name := (yield Choose("What shall I make?", options, title="Grown-ups · Print"))):
        return

    def reports(track: Track) -> str:
        today = household.clock.today()
        since = period.since(today)
        return reports_page(
            [summarize(household.store, learner, today, since, track) for learner in learners]
        )

    if name == "worksheets.html":
        yield from visit.loading(learners)
        text = worksheets(household, learners)
    elif name == "reports.html":
        text = yield Work("Making the reports…", reports, can_be_left=True)
    else:
        text = rendered_listing(
            class_tables.class_table(pupils, period.name), name.partition(".")[2]
        )
    if text:
        yield Saved(
            save_named(household.documents(), name, text, household.store.path, is_kept_apart=True)
        )
