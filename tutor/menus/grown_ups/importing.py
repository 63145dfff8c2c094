"""Importing, and bringing back a learner. No two children are joined without a person's word."""

from collections.abc import Iterator, Sequence
from functools import partial

from exercises.errors import Illegal
from exercises.phrases import counted, listed
from tutor.household.household import Household
from tutor.learner.names import Learner, by_name
from tutor.menus.asking import pick, reading_lines
from tutor.menus.grown_ups.changes import changes
from tutor.menus.grown_ups.records import which_file
from tutor.menus.steps import Choose, Dialog, Option, Say, Work
from tutor.store.acts.bringing_back import bring_back, removed_learners
from tutor.store.acts.importing import Decision, Import, Incoming, learners_in
from tutor.store.store import Store

_MOST_BYTES = 50_000_000
_MOVED = "would be moved or left out, as on the other computer"


def described(incoming: Incoming) -> str:
    """ "ada.db holds Ada, with 40 answers from Mar 2, 2026 to Mar 9, 2026." """
    days = dict.fromkeys(f"{day:%b} {day.day}, {day.year}" for day in incoming.days or ())
    when = f" from {' to '.join(days)}" if days else ""
    answers = counted(incoming.answers, "answer")
    return f"{incoming.file} holds {incoming.learner.name}, with {answers}{when}."


def merge_question(incoming: Incoming, other: Learner) -> str:
    into = incoming.learner.name
    into = f"another {into}" if into == other.name else into
    return f"In {incoming.file}, your {other.name} was merged into {into}."


def what_it_changes(plan: Import, everyone: Sequence[Incoming]) -> tuple[list[str], bool]:
    """The sentences, and whether nothing would change."""
    lines = changes(plan.before, plan.trial, _MOVED)
    spoiled = [
        f"{arrival.learner.name}: {counted(arrival.spoiled, 'answer')} in {arrival.file} "
        "cannot be read, and will be left out."
        for arrival in everyone
        if arrival.spoiled
    ]
    sources = dict.fromkeys(incoming.source for incoming in everyone)
    left_out = [line for source in sources for line in _left_out(source, plan.trial)]
    return [*(lines or ["Nothing: there are no new answers."]), *spoiled, *left_out], not lines


def _left_out(source: Store, after: Store) -> Iterator[str]:
    """An import takes learners. A backup can hold more, and that must not be missed unsaid."""
    labels = {"pin": "the PIN", "dice": "your own dice"}
    things = [
        label
        for key, label in labels.items()
        if source.family.get(key) and source.family[key] != after.family.get(key)
    ]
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
    if not (file := (yield which_file(household, "Which export or backup?", _MOST_BYTES))):
        return
    store = household.store
    everyone = yield Work("Checking the file…", lambda _: learners_in([file]))
    plan = yield Work("Checking the file…", lambda _: Import(store))
    for incoming in everyone:
        if not (decision := (yield from _deciding(plan, incoming))):
            return
        yield Work("Checking the file…", partial(_add, plan, decision))
    lines, is_same = yield Work("Checking the file…", lambda _: what_it_changes(plan, everyone))
    if (yield from reading_lines("This would change", lines, "import")):
        yield Work("Making a backup first…", lambda _: plan.carry_out(changes_nothing=is_same))
        household.changed |= {learner.id for learner in store.learners}
        yield Say("Imported.")


def _add(plan: Import, decision: Decision, _: object) -> None:
    plan.add(decision)


def _deciding(plan: Import, incoming: Incoming) -> Dialog[Decision | None]:
    into = plan.known_as(incoming)
    merging = []
    if not into and (alike := plan.alike(incoming)):
        options = [Option("Someone else", False, "add them")]
        options += [Option(learner.name, learner, "join them") for learner in alike]
        if (chosen := (yield Choose(f"{described(incoming)} Who is that?", options))) is None:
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
    return Decision(incoming, into, merging)


def bringing_back(household: Household) -> Dialog[None]:
    store = household.store
    found = yield Work("Looking through the backups…", lambda _: removed_learners(store))
    if not found:
        raise Illegal("Nobody has been removed.")
    lost = {learner.id: (learner, backup) for learner, backup in found if backup}
    chosen = yield from pick(
        "Who shall come back?",
        lambda: [
            *(
                (learner, None)
                for learner in by_name(store.removed_learners)
                if learner.id not in lost
            ),
            *lost.values(),
        ],
        lambda entry: str(entry[0].name),
        lambda entry: "from a backup" if entry[1] else "",
    )
    if chosen:
        back = yield Work("Bringing back…", lambda _: bring_back(store, *chosen))
        yield Say(back_words(chosen[0], back))


def back_words(removed: Learner, back: Learner) -> str:
    if back.name == removed.name:
        return f"{back.name} is back."
    return f"{removed.name} is back as {back.name}, since another learner has that name now."
