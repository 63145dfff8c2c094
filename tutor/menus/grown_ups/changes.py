"""All that an import or a restore would change, in words."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from exercises.phrases import counted, listed
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner
from tutor.menus.dates import short_date
from tutor.menus.settings_pages import DRILL_PAGES, PAGES
from tutor.store.acts.differences import Difference, RowCounts, differences
from tutor.store.store import Store

_LABELS = {
    setting.key: setting.label for page in (*PAGES, *DRILL_PAGES) for setting in page.settings
}


def changes(before: Store, after: Store, loss: str = "here would go") -> list[str]:
    """One sentence for each change. `loss` is what becomes of work that a learner loses."""
    lines = []
    for difference in differences(before, after):
        learner = difference.before or difference.after
        if learner:
            for change in _learner_changes(difference, before, after, loss):
                lines.append(f"{learner.name}: {change}.")
    lines += _family_changes(before.family, after.family)
    return lines


def _learner_changes(
    difference: Difference, before: Store, after: Store, loss: str
) -> Iterator[str]:
    """A phrase for each change to one learner, to follow their name."""
    old = difference.before
    new = difference.after
    added = _amounts(difference, lambda counts: counts.added)
    gone = _amounts(difference, lambda counts: counts.gone)
    changed = _amounts(difference, lambda counts: counts.changed)
    if old and not new:
        into = after.learner(old.id)  # This is the guest, unless they are merged into someone.
        fate = "would go" if into.is_guest else f"would be merged into {into.name}"
        yield f"{fate}, with {gone or 'no answers'}"
    elif new and not old:
        part_of = before.learner(new.id)  # This is the guest, unless a merge is being undone.
        if not part_of.is_guest:
            fate = f"would be apart from {part_of.name} again"
        elif new.is_removed:
            fate = "not here yet, and would be added as a removed learner"
        else:
            fate = "not here yet, and would be added"
        yield f"{fate}, with {added or 'no answers'}"
    elif old and new:
        if added:
            yield f"{added} would be added"
        if gone:
            yield f"{gone} {loss}"
        if changed:
            yield f"{changed} would change"
        yield from _detail_changes(old, new)
        yield from _setting_changes(old.settings, new.settings)


def _amounts(difference: Difference, count_of: Callable[[RowCounts], int]) -> str:
    """Such as "3 answers and 1 game". It is empty if every count is 0."""
    counts_by_noun = {
        "answer": difference.answers,
        "game": difference.games,
        "drill run": difference.runs,
        "best score": difference.bests,
    }
    amounts = []
    for noun, counts in counts_by_noun.items():
        if count := count_of(counts):
            amounts.append(counted(count, noun))
    return listed(amounts)


def _detail_changes(old: Learner, new: Learner) -> Iterator[str]:
    if old.is_removed != new.is_removed:
        yield "would be removed" if new.is_removed else "was removed here, and would come back"
    if old.name != new.name:
        yield f"would be named {new.name}"
    if old.grade != new.grade:
        yield f"the grade would become {_grade_name(new.grade)}"
    if old.assignment != new.assignment:
        yield f"the assignment would be {_task_change(old.assignment, new.assignment)}"
    if old.focus != new.focus:
        yield f"the week's focus would be {_task_change(old.focus, new.focus)}"
    if old.earned.wins != new.earned.wins and old.earned.passed == new.earned.passed:
        yield "their prizes would change"
    if lost := old.earned.passed - new.earned.passed:
        yield f"{counted(len(lost), 'passed stop')} would go"
    if gained := new.earned.passed - old.earned.passed:
        yield f"{counted(len(gained), 'stop')} would be passed"


def _setting_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    changed = set()
    for key in {*old, *new}:
        if old.get(key) != new.get(key):
            # A key with no label of its own may have one for its part before the colon.
            prefix, _, _ = key.partition(":")
            changed.add(key if key in _LABELS else prefix)
    labels = [f'"{label}"' for key, label in _LABELS.items() if key in changed]
    if labels:
        subject = "these settings" if len(labels) > 1 else "this setting"
        yield f"{subject} would change: {listed(labels)}"
    if changed - _LABELS.keys():
        yield "small things would change, such as which lessons were seen"


def _grade_name(grade: int | None) -> str:
    if grade is None:
        return "none"
    return "K" if grade == 0 else str(grade)


def _task_change(old: Assignment | None, new: Assignment | None) -> str:
    return f"{_task_name(new)}, not {_task_name(old)}"


def _task_name(task: Assignment | None) -> str:
    if not task:
        return "none"
    if task.until:
        return f"{task.what} until {short_date(task.until)}"
    return task.what


def _family_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    if old.get("pin") != new.get("pin"):
        if not new.get("pin"):
            yield "The PIN would go."
        elif old.get("pin"):
            yield "The PIN would be the backup's."
        else:
            yield "The PIN would be turned on."
    old_dice = old.get("dice") or {}
    new_dice = new.get("dice") or {}
    if old_dice != new_dice:
        yield "The faces of your own dice would change."
