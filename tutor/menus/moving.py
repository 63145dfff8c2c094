"""Moving a sitting to the learner who really played it."""

from exercises.phrases import counted
from tutor.household.household import Household
from tutor.household.sittings import Sitting, move_sitting
from tutor.learner.names import GUEST, Learner, by_name
from tutor.menus.asking import confirm, pick, wants_undo
from tutor.menus.steps import Dialog, Say, SlowWork


def moving(household: Household, sitting: Sitting, learner: Learner) -> Dialog[None]:
    """Ask who really played a sitting of this learner's, move it, and offer to undo that."""
    answers = counted(len(sitting.attempts), "answer")
    owner = yield from _picking_the_owner(household, sitting, learner)
    if not owner:
        return
    to = None if owner.is_guest else owner
    question = f"Give {answers} to {to.name}?" if to else f"Leave out {answers}?"
    if not (yield from confirm(question, "with their stars")):
        return
    yield SlowWork("Moving…", lambda _: move_sitting(household, sitting, learner, to))
    done = f"Gave {answers} to {to.name}." if to else f"Left out {answers}."
    if (yield from wants_undo(done)):
        holder = to or learner
        back_to = None if sitting.is_left_out else learner
        yield SlowWork("Moving…", lambda _: move_sitting(household, sitting, holder, back_to))
        yield Say("That is undone.")


def _picking_the_owner(
    household: Household, sitting: Sitting, learner: Learner
) -> Dialog[Learner | None]:
    """The guest stands for "someone else", which leaves the sitting out."""

    def candidates() -> list[Learner]:
        everyone = by_name(household.store.learners)
        if sitting.is_left_out:
            return list(everyone)
        others = [other for other in everyone if other.id != learner.id]
        return [*others, GUEST]

    def label(candidate: Learner) -> str:
        return "Someone else" if candidate.is_guest else candidate.name

    def detail(candidate: Learner) -> str:
        return "leave it out" if candidate.is_guest else ""

    return pick("Who really played this sitting?", candidates, label, detail)
