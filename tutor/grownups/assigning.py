"""Setting tables, skills or a drill for some learners or for all."""

import re
from collections.abc import Sequence
from datetime import date

from exercises.answers import tidy
from exercises.challenges import Challenge
from exercises.errors import Illegal
from exercises.phrases import counted, listed
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES
from tutor.activities.drills import choices
from tutor.family.assignment import assign, current
from tutor.family.household import Household
from tutor.grownups.steps import Choose, Dialog, Offer, Say, Type, pick
from tutor.learner.assignment import Assignment
from tutor.learner.names import GUEST, Learner, by_name
from tutor.reports.advice import FOCUS_LASTS
from tutor.reports.dates import read_until

_MOST_NAMED = 5


def challenge_named(household: Household, code: str) -> Challenge:
    """A word alone means the usual speed rolls, as it does in `drill --code`."""
    return choices.challenge_for(household, GUEST, choices.DrillRequest(code=code))


def give(household: Household, chosen: Sequence[Learner], task: Assignment | None) -> str:
    """With nobody chosen, it is for everyone. Returns a sentence that says what was done."""
    household.look()
    if not (learners := chosen or household.store.learners):
        raise Illegal("There are no learners yet. Add some first.")
    assign(household.store, chosen or None, task)
    few = len(learners) <= _MOST_NAMED
    who = listed(it.name for it in learners) if few else counted(len(learners), "learner")
    if task is None:
        return f"Cleared the assignment for {who}."
    until = f", until {task.until:%a}, {task.until:%b} {task.until.day}" if task.until else ""
    return f"Assigned {task.what} to {who}{until}."


def set_focus(household: Household, learner: Learner, task: Assignment) -> str:
    """As a report advises. It never takes the place of other work, or shortens it."""
    household.look()
    held = current(household.store.learner(learner.id), household.clock.today())
    if held and not held.is_same_work(task):
        raise Illegal(f"{learner.name} has an assignment already: {held.what}.")
    if held and task.until and held.holds_on(task.until):
        task = held
    return give(household, [learner], task)


def focusing(household: Household, learner: Learner, tables: tuple[int, ...]) -> Dialog[None]:
    """For a week. With no tables, it ends the focus."""
    now = household.clock.now()
    task = Assignment(now, read_until(FOCUS_LASTS, now.date()), tables)
    held = current(household.store.learner(learner.id), now.date())
    if tables:
        yield Say(set_focus(household, learner, task))
    elif held:
        answers = [("No", "keep it"), ("Yes", "back to the path")]
        if (yield Choose(f"End the work on {held.what} for {learner.name}?", answers)):
            yield Say(give(household, [learner], None))


def _tables(text: str) -> tuple[int, ...]:
    spans = re.findall(r"(\d+)(?: ?(?:-|to) ?(\d+))?", tidy(text))
    tables = sorted({it for a, b in spans for it in range(int(a[:3]), int((b or a)[:3]) + 1)})
    if not tables or not set(tables) <= set(TABLES):
        raise Illegal(f"Type tables from {TABLES[0]} to {TABLES[-1]}, like this: 7 8.")
    return tuple(tables)


def _who(household: Household) -> Dialog[list[Learner] | None]:
    """An empty list is everyone."""
    picked: dict[str, Learner] = {}

    def words(learner: Learner | None) -> tuple[str, str]:
        if learner:
            return learner.name, "✓ picked" if learner.id in picked else ""
        return ("Go on", f"with these {len(picked)}") if picked else ("Everyone", "or pick some")

    offer, place = Offer(lambda: [None, *by_name(household.store.learners)], words), 0
    while (place := (yield Choose("Who is it for?", offer, place))) is not None:
        if not (learner := offer.shown[place]):
            return by_name(picked.values())
        if not picked.pop(learner.id, None):
            picked[learner.id] = learner
    return None


def assigning(household: Household) -> Dialog[None]:
    task, today = Assignment(household.clock.now()), household.clock.today()
    kinds = [
        ("Times tables", ""),
        ("A skill", ""),
        ("A drill", "by its code"),
        ("Nothing", "clear it"),
    ]
    if (kind := (yield Choose("What shall they do?", kinds))) == 0:
        task = task._replace(tables=(yield Type("Which tables?", "Such as: 7 8", _tables)) or ())
    elif kind == 1:
        skill = yield from pick("Which skill?", lambda: list(SKILLS.values()), lambda it: it.title)
        task = task._replace(skills=(skill.key,) if skill else ())
    elif kind == 2:
        asking = Type(
            "Type a drill's code, or any word.", "", lambda it: challenge_named(household, it)
        )
        task = task._replace(challenge=(yield asking))
    is_clearing = kind == len(kinds) - 1
    if not (is_clearing or task.tables or task.skills or task.challenge):
        return
    if (learners := (yield from _who(household))) is None:
        return

    def read(text: str) -> date:
        return read_until(text, today, "I") if text.strip() else date.max

    tip = "Such as Friday, Jan 8 or 2w. Leave it empty for no end."
    if is_clearing or (until := (yield Type("Until when?", tip, read))):
        dated = None if is_clearing else task._replace(until=None if until == date.max else until)
        yield Say(give(household, learners, dated))
