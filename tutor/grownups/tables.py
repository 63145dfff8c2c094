"""Looking at the class table or a drill's ranking, sorting it, and saving it."""

from collections.abc import Callable, Iterable
from itertools import cycle

from tutor.family.assignment import assigned_drills
from tutor.family.household import Household
from tutor.grownups.steps import Dialog, Saved, Show, Type, Work
from tutor.reports import tables
from tutor.reports.files import save_table
from tutor.reports.tables import Table

_ACTIONS = (("o", "sort"), ("s", "page to print"), ("c", "CSV"))


def _looking(
    household: Household, name: str, sorts: Iterable[str], table_by: Callable[[str], Table]
) -> Dialog[None]:
    turns = cycle(sorts)
    sort = next(turns)
    table = table_by(sort)
    while key := (yield Show(f"{table.title} · by {sort}", table, _ACTIONS)):
        if key == "o":
            sort = next(turns)
            table = table_by(sort)
        else:
            form = "html" if key == "s" else "csv"
            text = table.rendered(form)
            yield Saved(
                save_table(household.documents(), f"{name}.{form}", text, household.store.path)
            )


def class_table(household: Household) -> Dialog[None]:
    store, today = household.store, household.clock.today()
    pupils = yield Work(
        "Reading the answers…", lambda track: tables.outlines(store, today, None, track)
    )
    yield from _looking(
        household,
        "class",
        tables.CLASS_SORTS,
        lambda it: tables.class_table(pupils, "all time", it),
    )


def ranking(household: Household) -> Dialog[None]:
    store = household.store
    codes = [it.code for it in assigned_drills(store.learners)]
    tip = f"Leave it empty for {codes[0]}." if codes else ""
    asking = Type(
        "Type the drill's code.",
        tip,
        lambda it: tables.played_challenge(store, it.strip() or "".join(codes[:1])),
    )
    if challenge := (yield asking):
        yield from _looking(
            household,
            "drill",
            tables.RANKING_SORTS,
            lambda it: tables.ranking(store, challenge, it),
        )
