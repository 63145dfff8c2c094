"""The grown-ups' one place: the class, and what can be done for it."""

from collections.abc import Sequence
from functools import partial

from tutor.household.pin import has_pin
from tutor.learner.names import by_name
from tutor.menus.asking import SlowReading, menu
from tutor.menus.assigning import assigning
from tutor.menus.grown_ups import importing, listings, records
from tutor.menus.grown_ups.adding import adding_pupils
from tutor.menus.grown_ups.printing import printing
from tutor.menus.pin import change_pin
from tutor.menus.progress import Period, progress
from tutor.menus.steps import Choose, Dialog, Option, Place, Show
from tutor.menus.visit import Visit
from tutor.reports import class_tables
from tutor.reports.outline import Outline, outline_of
from tutor.reports.parts import Section, Words
from tutor.store.log import Track

_WHERE_THINGS_ARE = (
    "Open a name for a full report. “More” has past assignments, drill results, "
    "export, merging, removing and the PIN."
)


def hub(visit: Visit) -> Dialog[None]:
    """Whoever opens it guards it with the PIN."""
    household, store, period, place = visit.household, visit.household.store, Period(), Place()
    outlines: dict[str, tuple[object, Outline]] = {}

    def read(track: Track) -> tuple[Sequence[Outline], list[Section]]:
        """Only those whose record has changed are read again."""
        today, pupils = household.clock.today(), []
        for pupil in by_name(store.learners):
            version = store.record_version(pupil), today, period.days
            if pupil.id not in outlines or outlines[pupil.id][0] != version:
                outline = outline_of(store, pupil, today, period.since(today), track)
                outlines[pupil.id] = version, outline
            pupils.append(outlines[pupil.id][1])
        return pupils, _sections(pupils, period.name)

    reading = SlowReading(
        lambda: (store.database.cache.version, household.clock.today(), period.days), read
    )

    def build() -> Show:
        pupils, sections = reading.get()
        for_a_class = [
            Option("assign", partial(assigning, visit), key="a"),
            Option("print", partial(printing, visit, pupils, period), key="s"),
            period.button,
        ]
        return Show(
            sections,
            title="Grown-ups",
            corner=period.name,
            help_page="help/grown-ups",
            buttons=[
                Option("add", partial(adding_pupils, household), key="n"),
                *(for_a_class if pupils else ()),
                Option("more", partial(menu, partial(_more, visit)), key="m"),
            ],
            open_row=lambda learner: partial(progress, visit, learner, period.days),
        )

    return menu(build, place, reading.prepare)


def _sections(pupils: Sequence[Outline], period: str) -> list[Section]:
    if not pupils:
        return [
            Section("", [Words("There are no learners yet. Choose add, to put in some names.")])
        ]
    needs = class_tables.needs_table(pupils)
    return [
        Section(
            "",
            [needs._replace(footnote=f"{needs.footnote}\n\n{_WHERE_THINGS_ARE}")],
            "Who needs what",
        ),
        Section("", [class_tables.class_table(pupils, period).table], "Register"),
    ]


def _more(visit: Visit) -> Choose:
    """A browser cannot open files, and on a network will not download an export."""
    household = visit.household
    offered = (
        (
            True,
            Option("Assignments", partial(listings.assignments, visit), "this one, and past ones"),
        ),
        (
            True,
            Option("Drill results", partial(listings.ranking, visit), "rank the runs of one code"),
        ),
        (
            not household.is_on_network,
            Option("Export", partial(records.exporting, household), "one learner's record"),
        ),
        (
            not household.is_in_browser,
            Option("Import", partial(importing.importing, household), "an export or a backup"),
        ),
        (True, Option("Merge", partial(records.merging, household), "two names for one child")),
        (True, Option("Remove", partial(records.removing, household), "a learner, or erase one")),
        (
            True,
            Option(
                "End the year",
                partial(records.removing_everyone, household),
                "remove the whole class",
            ),
        ),
        (
            True,
            Option("Bring back", partial(importing.bringing_back, household), "a removed learner"),
        ),
        (
            True,
            Option(
                "PIN", partial(change_pin, household), "on" if has_pin(household.store) else "off"
            ),
        ),
    )
    options = [option for is_wanted, option in offered if is_wanted]
    return Choose("What would you like to do?", options, title="Grown-ups · More")
