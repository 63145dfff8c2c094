"""Adding a roster; exporting, importing, merging, removing and bringing back learners."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from exercises.errors import Illegal
from exercises.phrases import counted
from tutor.family.household import Household
from tutor.grownups.steps import Choose, Dialog, Saved, Say, Show, Type, Work, confirm, pick
from tutor.learner.names import Learner, by_name
from tutor.reports.files import file_name, unused
from tutor.store.record import Record

_BACKING_UP = "Making a backup first…"


def pick_learner(
    household: Household, question: str, but: Learner | None = None
) -> Dialog[Learner | None]:
    if not (learners := [it for it in by_name(household.store.learners) if it != but]):
        raise Illegal("There are not enough learners for that.")
    return (yield from pick(question, learners, lambda it: it.name))


def _file(household: Household, question: str, read: Callable[[Path], Any] = Path) -> Type:
    def found(text: str) -> Any:
        """A file that is dragged into a terminal comes in quotes."""
        typed = text.strip().strip("'\"")
        path = household.documents() / typed.replace("~", str(Path.home()), typed.startswith("~/"))
        if not path.is_file():
            raise Illegal(f"There is no file named {path}.")
        try:
            return read(path)
        except OSError as error:
            raise Illegal(f"Could not read {path}: {error.strerror}.") from error

    if household.is_in_browser:
        raise Illegal("A browser cannot open files. Do this in a terminal on the main computer.")
    return Type(question, f"Drag it here, or type its name in {household.documents()}.", found)


def adding_roster(household: Household) -> Dialog[None]:
    from tutor.family.roster import read_roster

    store = household.store
    roster = yield _file(
        household, "Which file has the class list?", lambda it: read_roster(it, store.learners)
    )
    actions = [("y", f"add {len(roster.new)}")] if roster and roster.new else []
    if roster and (yield Show("Class list", roster.lines, actions)):
        store.add_learners(roster.new)
        yield Say(f"Added {counted(len(roster.new), 'learner')}.")


def exporting(household: Household) -> Dialog[None]:
    from tutor.store.transfer import export

    if learner := (yield from pick_learner(household, "Whose record shall I export?")):
        target = unused(household.documents() / file_name(learner, "record", "db"))
        yield Work(
            "Exporting…", lambda _: export(household.store, learner, target, household.clock.now())
        )
        yield Saved(target)


def importing(household: Household) -> Dialog[None]:
    from tutor.store.transfer import records_in

    if path := (yield _file(household, "Which export or backup?")):
        yield from _taking_in(
            household, (yield Work("Checking the file…", lambda _: records_in([path])))
        )


def _taking_in(household: Household, records: Sequence[Record]) -> Dialog[None]:
    from tutor.store.transfer import Import

    plan = Import(household.store)
    for record in records:
        if namesake := plan.namesake(record):
            question = f"Is {record.name} in that file the same child as your {namesake.name}?"
            if (
                place := (yield Choose(question, [("No", "keep them apart"), ("Yes", "join them")]))
            ) is None:
                return
            namesake = namesake if place else None
        plan.add(record, namesake)
    if (yield Show("This will add", list(plan.lines), [("y", "import")])):
        yield Work(_BACKING_UP, lambda _: plan.carry_out(household.clock.now()))
        household.read_everyone_again()
        yield Say("Imported.")


def bringing_back(household: Household) -> Dialog[None]:
    from tutor.store import transfer

    removed = yield Work(
        "Looking through the backups…", lambda _: transfer.removed_learners(household.store)
    )
    if not removed:
        raise Illegal("The backups hold nobody who has been removed.")
    if chosen := (yield from pick("Who shall come back?", removed, lambda it: str(it[0].name))):
        learner, backup = chosen
        records = yield Work(
            "Checking the backup…", lambda _: transfer.records_in([backup], [learner.name])
        )
        yield from _taking_in(household, records)


def merging(household: Household) -> Dialog[None]:
    from tutor.store.transfer import merge_learners

    source = yield from pick_learner(household, "Which name was made by mistake?")
    into = source and (yield from pick_learner(household, f"Who is {source.name} really?", source))
    if (
        source
        and into
        and (yield from confirm(f"Give all of {source.name}'s work to {into.name}?", "merge them"))
    ):
        yield Work(
            _BACKING_UP,
            lambda _: merge_learners(household.store, source, into, household.clock.now()),
        )
        household.read_everyone_again()
        yield Say(f"{into.name} has it all now.")


def removing(household: Household) -> Dialog[None]:
    learner = yield from pick_learner(household, "Who shall be removed?")
    if learner and (
        yield from confirm(f"Remove {learner.name} and all of their progress?", "remove")
    ):
        yield Work(_BACKING_UP, lambda _: household.store.remove(learner))
        yield Say(f"{learner.name} is removed. Bring back undoes that.")
