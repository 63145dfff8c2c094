"""The grown-ups' menu."""

from functools import partial

from tutor.household.pin import has_pin
from tutor.menus.asking import menu
from tutor.menus.assigning import assigning
from tutor.menus.grown_ups import importing, listings, records
from tutor.menus.pin import change_pin
from tutor.menus.steps import Choose, Dialog, Option
from tutor.menus.visit import Visit


def hub(visit: Visit) -> Dialog[None]:
    """Whoever opens it guards it with the PIN."""
    household = visit.household

    def build() -> Choose:
        options = [
            Option("Everyone", partial(listings.everyone, visit), "one row a learner"),
            Option("Assign", partial(assigning, household), "tables, a skill or a drill"),
            Option("Drill results", partial(listings.ranking, visit), "rank the runs of one code"),
            Option(
                "Class list", partial(records.adding_roster, household), "add learners from a file"
            ),
            Option("Export", partial(records.exporting, household), "one learner's record"),
            Option("Import", partial(importing.importing, household), "an export or a backup"),
            Option("Merge", partial(records.merging, household), "two names for one child"),
            Option("Remove", partial(records.removing, household), "a learner, or erase one"),
            Option("Bring back", partial(importing.bringing_back, household), "a removed learner"),
            Option(
                "PIN", partial(change_pin, household), "on" if has_pin(household.store) else "off"
            ),
        ]
        return Choose(
            "What would you like to do?", options, title="Grown-ups", help_page="help/grown-ups"
        )

    return menu(build)
