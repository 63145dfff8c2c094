"""The grown-ups' one place: the class, and what can be done for it."""

from dataclasses import replace
from functools import partial

from exercises.phrases import listed
from tutor.household.household import Household
from tutor.household.pin import has_pin
from tutor.learner.assignment import USUAL_QUESTIONS
from tutor.menus.asking import SlowReading, menu
from tutor.menus.assigning import assigning, give
from tutor.menus.grown_ups import importing, listings, records
from tutor.menus.grown_ups.adding import adding_pupils
from tutor.menus.grown_ups.cards import all_cards, whose_device
from tutor.menus.grown_ups.printing import printing
from tutor.menus.pin import change_pin
from tutor.menus.progress import Period, progress
from tutor.menus.race import holding_a_race
from tutor.menus.steps import Choose, Dialog, Option, Place, Say, Show
from tutor.menus.visit import Visit
from tutor.reports.class_week import ClassWeek
from tutor.reports.finding import Span
from tutor.reports.parts import Section, Words
from tutor.reports.pupil_week import PupilWeek, pupil_week
from tutor.store.log import Track

_MOST_GROUPS_SHOWN = 3
_NOBODY_YET = "There are no learners yet. Choose add, to put in some names."


def hub(visit: Visit) -> Dialog[None]:
    """Whoever opens it guards it with the PIN."""
    household = visit.household
    store = household.store
    period = Period()
    read_before: dict[str, tuple[object, PupilWeek]] = {}

    def read(track: Track) -> tuple[ClassWeek, list[Section]]:
        """Only those whose record has changed are read again."""
        today = household.clock.today()
        pupils = []
        for learner in store.learners:
            version = store.record_version(learner), today
            if learner.id not in read_before or read_before[learner.id][0] != version:
                read_before[learner.id] = version, pupil_week(store, learner, today, track)
            pupils.append(read_before[learner.id][1])
        week = ClassWeek(pupils, today, period.since(today))
        return week, _sections(week)

    reading = SlowReading(
        lambda: (store.database.cache.version, household.clock.today(), period.days), read
    )
    place = Place()

    def build() -> Show:
        week, sections = reading.get()
        buttons = [Option("add", partial(adding_pupils, household), key="n")]
        if week.pupils:
            buttons.append(Option("assign", partial(assigning, visit), key="a"))
            if week.groups:
                buttons.append(Option("groups", partial(_groups, household, week), key="g"))
            if visit.hall:
                buttons.append(Option("race", partial(holding_a_race, visit), key="r"))
            buttons.append(Option("print", partial(printing, visit, week), key="s"))
            buttons.append(period.button)
        buttons.append(Option("more", partial(menu, partial(_more, visit)), key="m"))
        return Show(
            sections,
            title="Grown-ups",
            corner=Span.week_to(week.today).name,
            help_page="help/grown-ups",
            buttons=buttons,
            open_row=lambda learner: partial(progress, visit, learner, period.days),
        )

    return menu(build, place, reading.prepare)


def _sections(week: ClassWeek) -> list[Section]:
    if not week.pupils:
        return [Section("", [Words(_NOBODY_YET)])]
    groups = [Words(group.in_brief) for group in week.groups[:_MOST_GROUPS_SHOWN]]
    return [
        Section("", [*groups, week.table], "This week"),
        Section("", [replace(week, sort="name").register], "Register"),
    ]


def _groups(household: Household, week: ClassWeek) -> Dialog[None]:
    """Choosing a group sets it a week's work."""
    options = [
        Option(group.need, group, listed(learner.name for learner in group.learners))
        for group in week.groups
    ]
    tip = f"{USUAL_QUESTIONS} questions on it, due in a week. It replaces their other work."
    group = yield Choose("Which group shall I set work for?", options, tip=tip)
    if not group:
        return
    task = group.work(household.clock.now())
    if task:
        yield Say(give(household, group.learners, task, is_afresh=True))
    else:
        yield Say("More work would not help with that. Open a pupil's week for what to try.")


def _more(visit: Visit) -> Choose:
    """No export is sent over a network, where it could be overheard."""
    household = visit.household
    export = Option("Export", partial(records.exporting, household), "one learner's record")
    options = [
        Option("Assignments", partial(listings.assignments, visit), "this one, and past ones"),
        Option(
            "Drill results", partial(listings.drill_results, visit), "rank the runs of one code"
        ),
        *([] if household.is_on_network else [export]),
        Option("Import", partial(importing.importing, household), "an export or a backup"),
        Option("Merge", partial(records.merging, household), "two names for one child"),
        Option("Remove", partial(records.removing, household), "a learner, or erase one"),
        Option(
            "End the year", partial(records.removing_everyone, household), "remove the whole class"
        ),
        Option("Bring back", partial(importing.bringing_back, household), "a removed learner"),
        Option("PIN", partial(change_pin, household), "on" if has_pin(household.store) else "off"),
        Option("Sign-in cards", partial(all_cards, visit), "see, print or renew them"),
    ]
    if visit.sign_in:
        whose = "a family's" if visit.sign_in.is_a_familys else "shared"
        options.append(Option("This device", partial(whose_device, visit.sign_in), whose))
    return Choose("What would you like to do?", options, title="Grown-ups · More")
