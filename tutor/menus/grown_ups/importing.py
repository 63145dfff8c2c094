"""Importing, and bringing back a learner. Two children are joined only if a person says so."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from exercises.errors import Illegal
from exercises.phrases import counted, listed
from tutor.household.household import Household
from tutor.learner.names import Learner, by_name
from tutor.menus.asking import pick, showing_lines
from tutor.menus.dates import short_date
from tutor.menus.grown_ups.changes import changes
from tutor.menus.grown_ups.records import file_question
from tutor.menus.steps import Choose, Dialog, Option, Say, SlowWork
from tutor.store.acts.bringing_back import bring_back, removed_learners
from tutor.store.acts.importing import Import, Incoming, Pairing, learners_in
from tutor.store.store import Store

_MOST_BYTES = 50_000_000
_CHECKING = "Checking the file…"
_MOVED = "would be moved or left out, as on the other computer"


def described(incoming: Incoming) -> str:
    """A sentence such as: ada.db holds Ada, with 40 answers from Mar 2, 2026 to Mar 9, 2026."""
    when = ""
    if incoming.days:
        first, last = incoming.days
        when = f" from {_date_with_year(first)}"
        if last != first:
            when += f" to {_date_with_year(last)}"
    answers = counted(incoming.answers, "answer")
    return f"{incoming.file} holds {incoming.learner.name}, with {answers}{when}."


def _date_with_year(day: date) -> str:
    return f"{short_date(day)}, {day.year}"


def merge_question(incoming: Incoming, other: Learner) -> str:
    into = incoming.learner.name
    if into == other.name:
        into = f"another {into}"
    return f"In {incoming.file}, your {other.name} was merged into {into}."


def what_it_changes(plan: Import, everyone: Sequence[Incoming]) -> tuple[list[str], bool]:
    """Sentences that say what an import would do, and whether it would change nothing."""
    lines = changes(plan.before, plan.trial, _MOVED)
    changes_nothing = not lines
    if changes_nothing:
        lines.append("Nothing: there are no new answers.")
    for incoming in everyone:
        if incoming.spoiled:
            answers = counted(incoming.spoiled, "answer")
            lines.append(
                f"{incoming.learner.name}: {answers} in {incoming.file} "
                "cannot be read, and will be left out."
            )
    distinct_sources = dict.fromkeys(incoming.source for incoming in everyone)
    for source in distinct_sources:
        lines += _left_out(source, plan.trial)
    return lines, changes_nothing


def _left_out(source: Store, after: Store) -> Iterator[str]:
    """Sentences that name whatever else a backup holds, since an import takes only learners."""
    things = []
    for key, label in (("pin", "the PIN"), ("dice", "your own dice")):
        value = source.family.get(key)
        if value and value != after.family.get(key):
            things.append(label)
    work = source.assignments.for_newcomers
    if work and work != after.assignments.for_newcomers:
        things.append("the assignment for learners who join later")
    if things:
        yield (
            f"Left out of {source.path}: {listed(things)}. "
            '"dicetutor restore" takes everything in a backup.'
        )
    removed = [gone.name for gone in source.removed_learners if after.learner(gone.id).is_guest]
    if removed:
        yield (
            f"Left out of {source.path}, since they were removed: {listed(removed)}. "
            '"dicetutor import" takes one of them with --learner NAME.'
        )


def importing(household: Household) -> Dialog[None]:
    file = yield file_question(household, "Which export or backup?", _MOST_BYTES)
    if not file:
        return
    store = household.store
    everyone = yield SlowWork(_CHECKING, lambda _: learners_in([file]))
    plan = yield SlowWork(_CHECKING, lambda _: Import(store))
    for incoming in everyone:
        decision = yield from _deciding(plan, incoming)
        if not decision:
            return
        yield SlowWork(_CHECKING, partial(_add, plan, decision))
    lines, is_same = yield SlowWork(_CHECKING, lambda _: what_it_changes(plan, everyone))
    if (yield from showing_lines("This would change", lines, "import")):
        yield SlowWork("Making a backup first…", lambda _: plan.carry_out(changes_nothing=is_same))
        household.changed |= {learner.id for learner in store.learners}
        yield Say("Imported.")


def _add(plan: Import, decision: Pairing, _: object) -> None:
    """`Import.add`, in the form that `SlowWork` calls."""
    plan.add(decision)


def _deciding(plan: Import, incoming: Incoming) -> Dialog[Pairing | None]:
    """Ask whatever is unclear about who an incoming learner is. Returns None for going back."""
    into = plan.known_as(incoming)
    merging = []
    if not into and (alike := plan.alike(incoming)):
        options = [Option("Someone else", False, "add them")]
        options += [Option(learner.name, learner, "join them") for learner in alike]
        chosen = yield Choose(f"{described(incoming)} Who is that?", options)
        if chosen is None:
            return None
        into = chosen or None
    for other in plan.merged_elsewhere(incoming, into):
        question = f"{merge_question(incoming, other)} Do that here too?"
        no = Option("No", False, f"leave {other.name}'s work out")
        is_wanted = yield Choose(question, [no, Option("Yes", True, "merge them")])
        if is_wanted is None:
            return None
        if is_wanted:
            merging.append(other)
    return Pairing(incoming, into, merging)


class _Removed(NamedTuple):
    """A learner who can be brought back, and their backup if the progress file has lost them."""

    learner: Learner
    backup: Path | None


def bringing_back(household: Household) -> Dialog[None]:
    store = household.store
    found = yield SlowWork("Looking through the backups…", lambda _: removed_learners(store))
    if not found:
        raise Illegal("Nobody has been removed.")
    lost: dict[str, _Removed] = {}
    for learner, backup in found:
        if backup:
            lost[learner.id] = _Removed(learner, backup)

    def candidates() -> list[_Removed]:
        removed = by_name(store.removed_learners)
        in_the_file = [_Removed(learner, None) for learner in removed if learner.id not in lost]
        return [*in_the_file, *lost.values()]

    def detail(candidate: _Removed) -> str:
        return "from a backup" if candidate.backup else ""

    chosen = yield from pick(
        "Who shall come back?", candidates, lambda candidate: str(candidate.learner.name), detail
    )
    if chosen:
        back = yield SlowWork("Bringing back…", lambda _: bring_back(store, *chosen))
        yield Say(back_words(chosen.learner, back))


def back_words(removed: Learner, back: Learner) -> str:
    if back.name == removed.name:
        return f"{back.name} is back."
    return f"{removed.name} is back as {back.name}, since another learner has that name now."
