"""Exporting, merging, removing and erasing learners."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from exercises.errors import Illegal
from exercises.phrases import counted, listed
from tutor.household.household import Household
from tutor.learner.names import Learner, by_name
from tutor.menus.asking import confirm, pick
from tutor.menus.steps import Choose, Dialog, Option, PickFile, Saved, Say, SlowWork
from tutor.reports.files import file_name, unused
from tutor.store.acts import erasing
from tutor.store.acts.bringing_back import removed_learners
from tutor.store.acts.exporting import export
from tutor.store.acts.removing import merge, remove
from tutor.store.store import Store

_BACKING_UP = "Making a backup first…"


def pick_learner(
    household: Household, question: str, other_than: Learner | None = None
) -> Dialog[Learner | None]:
    left_out_id = other_than.id if other_than else None

    def others() -> list[Learner]:
        everyone = by_name(household.store.learners)
        return [learner for learner in everyone if learner.id != left_out_id]

    if not others():
        raise Illegal("There are not enough learners for that.")
    return (yield from pick(question, others, lambda learner: learner.name))


def file_question(
    household: Household, question: str, most_bytes: int, read: Callable[[Path], Any] = Path
) -> PickFile:
    """The step that asks for a file. Its reply is what `read` makes of that file."""

    def read_named(text: str) -> Any:
        typed = text.strip().strip("'\"")  # A file that is dragged into a terminal comes in quotes.
        if typed.startswith("~/"):
            typed = str(Path.home()) + typed.removeprefix("~")
        path = household.documents() / typed
        if not path.is_file():
            raise Illegal(f"There is no file named {path}.")
        try:
            return read(path)
        except OSError as error:
            raise Illegal(f"Could not read {path}: {error.strerror}.") from error

    tip = f"Drag it here, or type its name in {household.documents()}."
    return PickFile(question, tip, read_named, read_file=read, most_bytes=most_bytes)


def exporting(household: Household) -> Dialog[None]:
    if learner := (yield from pick_learner(household, "Whose record shall I export?")):
        target = unused(household.documents() / file_name(learner, "record", "db"))
        yield SlowWork("Exporting…", lambda _: export(household.store, learner, target))
        yield Saved(target)


def merging(household: Household) -> Dialog[None]:
    store = household.store
    source = yield from pick_learner(household, "Which name was made by mistake?")
    if not source:
        return
    into = yield from pick_learner(household, f"Who is {source.name} really?", source)
    if not into:
        return
    if (yield from confirm(f"Give all of {source.name}'s work to {into.name}?", "merge")):
        yield SlowWork(_BACKING_UP, lambda _: merge(store, source, into))
        household.changed.add(into.id)
        yield Say(f"{into.name} has it all now.")


def removing(household: Household) -> Dialog[None]:
    """Remove or erase a learner. One who is removed already can only be erased."""
    store = household.store
    found = yield SlowWork("Looking through the backups…", lambda _: removed_learners(store))
    only_in_backups = [gone for gone, _ in found if store.learner(gone.id).is_guest]

    def candidates() -> list[Learner]:
        return [*by_name(store.learners), *by_name(store.removed_learners + only_in_backups)]

    def detail(candidate: Learner) -> str:
        return "removed already" if candidate.is_removed else ""

    question = "Who shall be removed?"
    learner = yield from pick(question, candidates, lambda candidate: candidate.name, detail)
    if not learner:
        return
    options = [
        Option("No", "", "change nothing"),
        Option("Yes", "remove", "they can be brought back"),
        Option("Erase", "erase", "for good"),
    ]
    chosen = "erase"
    if not learner.is_removed:
        chosen = yield Choose(f"Remove {learner.name}?", options)
    if chosen == "remove":
        yield SlowWork(_BACKING_UP, lambda _: remove(store, [learner]))
        yield Say(f"{learner.name} is removed. Bring back undoes that.")
    elif chosen == "erase":
        yield from _erasing(store, learner)


def _erasing(store: Store, learner: Learner) -> Dialog[None]:
    # The ids are fixed before the question, so a merge made meanwhile cannot add to them.
    ids = erasing.ids_to_erase(store, [learner])
    if (yield from confirm(erase_question(store, [learner]), "erase")):
        not_cleaned = yield SlowWork("Erasing…", lambda _: erasing.erase(store, ids))
        yield Say(erased_words([learner], not_cleaned))


def removing_everyone(household: Household) -> Dialog[None]:
    store = household.store
    everyone = store.learners
    if not everyone:
        raise Illegal("There is nobody to remove.")
    how_many = counted(len(everyone), "learner")
    if (yield from confirm(f"Remove all {how_many}?", "each can be brought back")):
        yield SlowWork(_BACKING_UP, lambda _: remove(store, everyone, is_everyone=True))
        yield Say(f"Removed {how_many}. Bring back undoes that, one at a time.")


def erase_question(store: Store, chosen: Sequence[Learner]) -> str:
    """What to ask before erasing. It names anyone merged into them, in case that was a mistake."""
    rows = store.database.cache.learner_rows
    ids = erasing.ids_to_erase(store, chosen)
    their_rows = [row for row in rows.values() if row.id in ids]
    merged_names = sorted(row.name for row in their_rows if row.same_as and row.name)
    in_the_file = [learner for learner in chosen if learner.id in rows]
    answer_count = sum(len(store.answers.log(learner)) for learner in in_the_file)
    whom = listed(learner.name for learner in chosen)
    if answer_count:
        whom += f", with {counted(answer_count, 'answer')},"
    also = ""
    if merged_names:
        also = f" That takes in {listed(merged_names)}, merged with them earlier."
    return f"Erase {whom} for good, from the backups too?{also} This cannot be undone."


def erased_words(chosen: Sequence[Learner], left: Sequence[Path]) -> str:
    """What to say after erasing. `left` has the files that could not be cleaned."""
    done = f"Erased {listed(learner.name for learner in chosen)}."
    if left:
        return f"{done} These files could not be changed, and may still hold some: {listed(left)}."
    return f"{done} Any export, report or backup that you saved yourself is as it was."
