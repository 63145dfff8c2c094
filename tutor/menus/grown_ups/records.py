"""Exporting, merging, removing and erasing learners."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from exercises.errors import Illegal
from exercises.phrases import counted, listed
from tutor.household.household import Household
from tutor.learner.names import Learner, by_name
from tutor.menus.asking import confirm, pick
from tutor.menus.steps import Choose, Dialog, Option, PickFile, Saved, Say, Work
from tutor.reports.files import file_name, unused
from tutor.store.acts import erasing
from tutor.store.acts.bringing_back import removed_learners
from tutor.store.acts.exporting import export
from tutor.store.acts.removing import merge, remove
from tutor.store.store import Store

_BACKING_UP = "Making a backup first…"


def pick_learner(
    household: Household, question: str, but: Learner | None = None
) -> Dialog[Learner | None]:
    def others() -> list[Learner]:
        return [
            learner
            for learner in by_name(household.store.learners)
            if not but or learner.id != but.id
        ]

    if not others():
        raise Illegal("There are not enough learners for that.")
    return (yield from pick(question, others, lambda learner: learner.name))


def which_file(
    household: Household, question: str, most_bytes: int, read: Callable[[Path], Any] = Path
) -> PickFile:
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

    tip = f"Drag it here, or type its name in {household.documents()}."
    return PickFile(question, tip, found, read_file=read, most_bytes=most_bytes)


def exporting(household: Household) -> Dialog[None]:
    if learner := (yield from pick_learner(household, "Whose record shall I export?")):
        target = unused(household.documents() / file_name(learner, "record", "db"))
        yield Work("Exporting…", lambda _: export(household.store, learner, target))
        yield Saved(target)


def merging(household: Household) -> Dialog[None]:
    store = household.store
    if not (source := (yield from pick_learner(household, "Which name was made by mistake?"))):
        return
    into = yield from pick_learner(household, f"Who is {source.name} really?", source)
    if into and (yield from confirm(f"Give all of {source.name}'s work to {into.name}?", "merge")):
        yield Work(_BACKING_UP, lambda _: merge(store, source, into))
        household.changed.add(into.id)
        yield Say(f"{into.name} has it all now.")


def removing(household: Household) -> Dialog[None]:
    store = household.store
    found = yield Work("Looking through the backups…", lambda _: removed_learners(store))
    only_in_backups = [gone for gone, _ in found if store.learner(gone.id).is_guest]
    learner = yield from pick(
        "Who shall be removed?",
        lambda: [*by_name(store.learners), *by_name(store.removed_learners + only_in_backups)],
        lambda each: each.name,
        lambda each: "removed already" if each.is_removed else "",
    )
    if not learner:
        return
    options = [
        Option("No", "", "change nothing"),
        Option("Yes", "remove", "they can be brought back"),
        Option("Erase", "erase", "for good"),
    ]
    chosen = "erase" if learner.is_removed else (yield Choose(f"Remove {learner.name}?", options))
    if chosen == "remove":
        yield Work(_BACKING_UP, lambda _: remove(store, [learner]))
        yield Say(f"{learner.name} is removed. Bring back undoes that.")
    elif chosen == "erase":
        ids = erasing.ids_to_erase(store, [learner])
        if (yield from confirm(erase_question(store, [learner]), "erase")):
            left = yield Work("Erasing…", lambda _: erasing.erase(store, ids))
            yield Say(erased_words([learner], left))


def removing_everyone(household: Household) -> Dialog[None]:
    store = household.store
    if not (everyone := store.learners):
        raise Illegal("There is nobody to remove.")
    how_many = counted(len(everyone), "learner")
    if (yield from confirm(f"Remove all {how_many}?", "each can be brought back")):
        yield Work(_BACKING_UP, lambda _: remove(store, everyone, is_everyone=True))
        yield Say(f"Removed {how_many}. Bring back undoes that, one at a time.")


def erase_question(store: Store, chosen: Sequence[Learner]) -> str:
    """It names anyone who was merged into them, in case that was a mistake."""
    rows = store.database.cache.learner_rows
    ids = erasing.ids_to_erase(store, chosen)
    merged = sorted(
        rows[each_id].name
        for each_id in ids & rows.keys()
        if rows[each_id].same_as and rows[each_id].name
    )
    answers = sum(len(store.answers.log(learner)) for learner in chosen if learner.id in rows)
    what = listed(learner.name for learner in chosen)
    what += f", with {counted(answers, 'answer')}," if answers else ""
    also = f" That takes in {listed(merged)}, merged with them earlier." if merged else ""
    return f"Erase {what} for good, from the backups too?{also} This cannot be undone."


def erased_words(chosen: Sequence[Learner], left: Sequence[Path]) -> str:
    said = f"Erased {listed(learner.name for learner in chosen)}."
    if left:
        return f"{said} These files could not be changed, and may still hold some: {listed(left)}."
    return f"{said} Any export, report or backup that you saved yourself is as it was."
