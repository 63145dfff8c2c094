"""The grown-ups' one place: the class, and what can be done for it."""

from dataclasses import replace
from datetime import date
from functools import partial

from exercises.phrases import listed
from tutor.household.household import Household
from tutor.household.pin import has_pin
from tutor.learner.assignment import USUAL_QUESTIONS
from tutor.learner.names import Learner
from tutor.menus.asking import SlowReading, menu
from tutor.menus.assigning import give
from tutor.menus.grown_ups import importing, listings, records
from tutor.menus.grown_ups.adding import adding_pupils
from tutor.menus.grown_ups.assigning import assigning
from tutor.menus.grown_ups.cards import all_cards, whose_device
from tutor.menus.grown_ups.printing import printing
from tutor.menus.pin import change_pin
from tutor.menus.progress import Period, progress
from tutor.menus.race import holding_a_race
from tutor.menus.steps import Choose, Dialog, Option, Say, Show
from tutor.menus.visit import Visit
from tutor.reports.class_week import ClassWeek
from tutor.reports.finding import DaySpan
from tutor.reports.parts import Section, Words
from tutor.reports.pupil_week import PupilWeek, pupil_week
from tutor.store.log import Track

_MOST_GROUPS_SHOWN = 3
_NOBODY_YET = "There are no learners yet. Choose add, to put in some names."


def hub(visit: Visit) -> Dialog[None]:
    """The class's page. It asks for no PIN itself, so whoever opens it must guard it."""
    household = visit.household
    store = household.store
    period = Period()
    cached_weeks: dict[str, tuple[object, PupilWeek]] = {}
    """By a learner's id: the version of their record, and the week that was read from it."""

    def week_of(learner: Learner, today: date, track: Track) -> PupilWeek:
        """A pupil's week is read again only if their record or the day has changed."""
        version = store.record_version(learner), today
        if learner.id in cached_weeks:
            cached_version, week = cached_weeks[learner.id]
            if cached_version == version:
                return week
        week = pupil_week(store, learner, today, track)
        cached_weeks[learner.id] = version, week
        return week

    def read(track: Track) -> tuple[ClassWeek, list[Section]]:
        today = household.clock.today()
        pupils = [week_of(learner, today, track) for learner in store.learners]
        week = ClassWeek(pupils, today, period.since(today))
        return week, _sections(week)

    def class_version() -> object:
        return store.database.cache.version, household.clock.today(), period.days

    reading = SlowReading(class_version, read)

    def build() -> Show:
        week, sections = reading.get()
        return Show(
            sections,
            title="Grown-ups",
            corner=DaySpan.week_to(week.today).name,
            help_page="help/grown-ups",
            buttons=_buttons(visit, week, period),
            open_row=lambda learner: partial(progress, visit, learner, period.days),
        )

    return menu(build, prepare=reading.prepare)


def _buttons(visit: Visit, week: ClassWeek, period: Period) -> list[Option]:
    household = visit.household
    buttons = [Option("add", partial(adding_pupils, household), key="n")]
    if week.pupils:
        buttons.append(Option("assign", partial(assigning, visit), key="a"))
        if week.groups:
            buttons.append(Option("groups", partial(_groups, household, week), key="g"))
        if visit.hall:
            buttons.append(Option("race", partial(holding_a_race, visit), key="r"))
        buttons.append(Option("print", partial(printing, visit, week), key="s"))
        buttons.append(period.button)
    more_page = partial(_more_page, visit)
    buttons.append(Option("more", partial(menu, more_page), key="m"))
    return buttons


def _sections(week: ClassWeek) -> list[Section]:
    if not week.pupils:
        return [Section("", [Words(_NOBODY_YET)])]
    groups = [Words(group.in_brief) for group in week.groups[:_MOST_GROUPS_SHOWN]]
    this_week = Section("", [*groups, week.table], tab="This week")
    sorted_by_name = replace(week, sort="name")
    register = Section("", [sorted_by_name.register], tab="Register")
    return [this_week, register]


def _groups(household: Household, week: ClassWeek) -> Dialog[None]:
    """Choosing a group sets it a week's work."""
    options = []
    for offered in week.groups:
        names = listed(learner.name for learner in offered.learners)
        options.append(Option(offered.need, offered, names))
    tip = f"{USUAL_QUESTIONS} questions on it, due in a week. It replaces their other work."
    group = yield Choose("Which group shall I set work for?", options, tip=tip)
    if not group:
        return
    task = group.work(household.clock.now())
    if task:
        yield Say(give(household, group.learners, task, is_afresh=True))
    else:
        yield Say("More work would not help with that. Open a pupil's week for what to try.")


def _more_page(visit: Visit) -> Choose:
    household = visit.household
    pin_state = "on" if has_pin(household.store) else "off"
    options = [
        Option("Assignments", partial(listings.assignments, visit), "this one, and past ones"),
        Option(
            "Drill results", partial(listings.drill_results, visit), "rank the runs of one code"
        ),
    ]
    # No export is sent over a network, where it could be overheard.
    if not household.is_on_network:
        export = partial(records.exporting, household)
        options.append(Option("Export", export, "one learner's record"))
    options += [
        Option("Import", partial(importing.importing, household), "an export or a backup"),
        Option("Merge", partial(records.merging, household), "two names for one child"),
        Option("Remove", partial(records.removing, household), "a learner, or erase one"),
        Option(
            "End the year", partial(records.removing_everyone, household), "remove the whole class"
        ),
        Option("Bring back", partial(importing.bringing_back, household), "a removed learner"),
        Option("PIN", partial(change_pin, household), pin_state),
        Option("Sign-in cards", partial(all_cards, visit), "see, print or renew them"),
    ]
    if visit.sign_in:
        whose = "a family's" if visit.sign_in.is_a_familys else "shared"
        options.append(Option("This device", partial(whose_device, visit.sign_in), whose))
    return Choose("What would you like to do?", options, title="Grown-ups · More")
