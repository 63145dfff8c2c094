"""Moving a sitting to the learner who really played it."""

from exercises.phrases import counted
from tutor.household.household import Household
from tutor.household.sittings import Sitting, move_sitting
from tutor.learner.names import GUEST, Learner, by_name
from tutor.menus.asking import confirm, pick, wants_undo
from tutor.menus.steps import Dialog, Say, Work


def moving(household: Household, sitting: Sitting, learner: Learner) -> Dialog[None]:
    store = household.store
    answers = counted(len(sitting.attempts), "answer")

    def candidates() -> list[Learner]:
        others = (
            other
            for other in by_name(store.learners)
            if sitting.is_left_out or other.id != learner.id
        )
        return [*others] if sitting.is_left_out else [*others, GUEST]

    owner = yield from pick(
        "Who really played this sitting?",
        candidates,
        lambda candidate: "Someone else" if candidate.is_guest else candidate.name,
        lambda candidate: "leave it out" if candidate.is_guest else "",
    )
    if not owner:
        return
    to = None if owner.is_guest else owner
    question = f"Give {answers} to {to.name}?" if to else f"Leave out {answers}?"
    if not (yield from confirm(question, "with their stars")):
        return
    yield Work("Moving…", lambda _: move_sitting(household, sitting, learner, to))
    done = f"Gave {answers} to {to.name}." if to else f"Left out {answers}."
    if (yield from wants_undo(done)):
        back = None if sitting.is_left_out else learner
        yield Work("Moving…", lambda _: move_sitting(household, sitting, to or learner, back))
        yield Say("That is undone.")
