"""Looking at the class table or a drill's ranking, sorting it, and saving it."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import cycle

from tutor.family.assignment import assigned_drills
from tutor.family.household import Household
from tutor.grownups.steps import Dialog, Saved, Show, Type, Work
from tutor.learner.names import by_name
from tutor.reports import tables
from tutor.reports.files import save_table
from tutor.reports.outline import Outline
from tutor.reports.tables import Table
from tutor.store.log import Track

_ACTIONS = (("o", "sort"), ("s", "page to print"), ("c", "CSV"))


def _looking(
    household: Household, name: str, sorts: Iterable[str], table_by: Callable[[str], Table]
) -> Dialog[None]:
    turns = cycle(sorts)
    sort = next(turns)
    table = table_by(sort)
    while key := (
        yield Show(f"{table.title} · by {sort}", table, _ACTIONS, partial(table_by, sort))
    ):
        sort = next(turns) if key == "o" else sort
        table = table_by(sort)
        if key != "o":
            form = "html" if key == "s" else "csv"
            text = table.rendered(form)
            yield Saved(
                save_table(household.documents(), f"{name}.{form}", text, household.store.path)
            )


def class_table(household: Household) -> Dialog[None]:
    store, read = household.store, dict[str, tuple[object, Outline]]()

    def pupils(track: Track = iter) -> list[Outline]:
        """Only those whose record has changed are read again."""
        everyone, today = by_name(store.learners), household.clock.today()
        for learner in everyone:
            version = store.record_version(learner), today
            if learner.id not in read or read[learner.id][0] != version:
                read[learner.id] = version, tables.outline(store, learner, today, None, track)
        return [read[learner.id][1] for learner in everyone]

    yield Work("Reading the answers…", pupils)
    yield from _looking(
        household,
        "class",
        tables.CLASS_SORTS,
        lambda it: tables.class_table(pupils(), "all time", it),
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
