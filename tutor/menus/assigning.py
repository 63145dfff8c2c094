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
from tutor.household.assignment import assign, current
from tutor.household.household import Household
from tutor.learner.assignment import Assignment
from tutor.learner.names import GUEST, Learner, by_name
from tutor.menus.asking import confirm, following, pick
from tutor.menus.steps import Choose, Dialog, Option, Place, Say, Type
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
    elif held and (yield from confirm(f"End {held.what} for {learner.name}?", "back to the path")):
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

    def build() -> Choose:
        first = Option("Everyone", GUEST, "or pick some")
        if picked:
            first = Option("Go on", GUEST, f"with these {len(picked)}")
        options = [
            Option(learner.name, learner, "✓ picked" if learner.id in picked else "")
            for learner in by_name(household.store.learners)
        ]
        return Choose("Who is it for?", [first, *options], is_of_names=True)

    place = Place()
    while learner := (yield following(build, place)):
        if learner is GUEST:
            return by_name(picked.values())
        if not picked.pop(learner.id, None):
            picked[learner.id] = learner
    return None


def assigning(household: Household) -> Dialog[None]:
    task, today = Assignment(household.clock.now()), household.clock.today()
    kinds = [
        Option("Times tables", "tables"),
        Option("A skill", "skill"),
        Option("A drill", "drill", "by its code"),
        Option("Nothing", "nothing", "clear it"),
    ]
    if (kind := (yield Choose("What shall they do?", kinds))) == "tables":
        task = task._replace(tables=(yield Type("Which tables?", "Such as: 7 8", _tables)) or ())
    elif kind == "skill":
        skill = yield from pick("Which skill?", lambda: list(SKILLS.values()), lambda it: it.title)
        task = task._replace(skills=(skill.key,) if skill else ())
    elif kind == "drill":
        asking = Type(
            "Type a drill's code, or any word.", "", lambda it: challenge_named(household, it)
        )
        task = task._replace(challenge=(yield asking))
    is_clearing = kind == "nothing"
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
