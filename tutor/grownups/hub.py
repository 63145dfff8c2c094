"""The grown-ups' menu."""

from functools import partial

from tutor.family.household import Household
from tutor.family.pin import has_pin
from tutor.grownups import gate, importing, records, tables
from tutor.grownups.assigning import assigning
from tutor.grownups.steps import Dialog, Option, menu


def hub(household: Household) -> Dialog[None]:
    """Whoever opens it guards it with the PIN."""

    def options() -> list[Option]:
        rows = [
            ("Everyone", "one row a learner", tables.class_table),
            ("Assign", "tables, a skill or a drill", assigning),
            ("Drill results", "rank the runs of one code", tables.ranking),
            ("Class list", "add learners from a file", records.adding_roster),
            ("Export", "one learner's record", records.exporting),
            ("Import", "an export or a backup", importing.importing),
            ("Merge", "two names for one child", records.merging),
            ("Remove", "a learner, or erase one", records.removing),
            ("Bring back", "a removed learner", importing.bringing_back),
            ("PIN", "on" if has_pin(household.store) else "off", gate.change_pin),
        ]
        return [(label, detail, partial(dialog, household)) for label, detail, dialog in rows]

    return menu("Grown-ups: what would you like to do?", options)
