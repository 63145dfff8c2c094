"""Printing for a whole class in one go."""

from functools import partial

from tutor.learner.names import by_name
from tutor.menus.steps import Choose, Dialog, Option, Saved, SlowWork
from tutor.menus.visit import Visit
from tutor.reports.class_week import ClassWeek
from tutor.reports.files import save_named
from tutor.reports.formats import rendered_class, weeks_page
from tutor.reports.worksheet import worksheets

_OPTIONS = [
    Option("Worksheets", "worksheets.html", "one for each pupil, to fit them"),
    Option("Everyone's weeks", "weeks.html", "a sheet each, to send home"),
    Option("This table", "class.html", "on one page"),
    Option("This table as CSV", "class.csv", "for a spreadsheet"),
]


def printing(visit: Visit, week: ClassWeek) -> Dialog[None]:
    household = visit.household
    learners = by_name(pupil.learner for pupil in week.pupils)
    file_name = yield Choose("What shall I make?", _OPTIONS, title="Grown-ups · Print")
    if not file_name:
        return
    if file_name == "worksheets.html":
        yield from visit.loading(learners)
        text = worksheets(household, learners)
    elif file_name == "weeks.html":
        making = partial(weeks_page, household.store, learners, week.today)
        text = yield SlowWork("Making the pages…", making, can_be_left=True)
    else:
        _, _, suffix = file_name.partition(".")
        text = rendered_class(week, suffix, household.clock.now())
    if text:
        folder = household.documents()
        yield Saved(save_named(folder, file_name, text, household.store.path, keeps_earlier=True))
