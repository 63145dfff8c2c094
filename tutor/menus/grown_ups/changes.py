"""All that an import or a restore would change, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from exercises.phrases import counted, listed
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner
from tutor.menus.settings_pages import DRILL_PAGES, PAGES
from tutor.store.acts.differences import Difference, differences
from tutor.store.store import Store

_LABELS = {
    setting.key: setting.label for page in (*PAGES, *DRILL_PAGES) for setting in page.settings
}


def changes(before: Store, after: Store, loss: str = "here would go") -> list[str]:
    """One sentence for each change. `loss` is what becomes of work that a learner loses."""
    lines = [
        f"{learner.name}: {change}."
        for difference in differences(before, after)
        if (learner := difference.before or difference.after)
        for change in _of_learner(difference, before, after, loss)
    ]
    return [*lines, *_of_family(before.family, after.family)]


def _of_learner(difference: Difference, before: Store, after: Store, loss: str) -> Iterator[str]:
    old = difference.before
    new = difference.after
    kinds = {
        "answer": difference.answers,
        "game": difference.games,
        "drill run": difference.runs,
        "best score": difference.bests,
    }
    added, gone, changed = (
        listed(counted(n, noun) for noun, counts in kinds.items() if (n := getattr(counts, how)))
        for how in ("added", "gone", "changed")
    )
    if old and not new:
        into = after.learner(old.id)
        fate = "would go" if into.is_guest else f"would be merged into {into.name}"
        yield f"{fate}, with {gone or 'no answers'}"
    elif new and not old and not (was := before.learner(new.id)).is_guest:
        yield f"would be apart from {was.name} again, with {added or 'no answers'}"
    elif new and not old:
        state = " as a removed learner" if new.is_removed else ""
        yield f"not here yet, and would be added{state}, with {added or 'no answers'}"
    elif old and new:
        if added:
            yield f"{added} would be added"
        if gone:
            yield f"{gone} {loss}"
        if changed:
            yield f"{changed} would change"
        yield from _details(old, new)


def _details(old: Learner, new: Learner) -> Iterator[str]:
    if old.is_removed != new.is_removed:
        yield "would be removed" if new.is_removed else "was removed here, and would come back"
    if old.name != new.name:
        yield f"would be named {new.name}"
    if old.grade != new.grade:
        yield f"the grade would become {'none' if new.grade is None else new.grade or 'K'}"
    if old.assignment != new.assignment:
        yield f"the assignment would be {_task(new.assignment)}, not {_task(old.assignment)}"
    if old.focus != new.focus:
        yield f"the week's focus would be {_task(new.focus)}, not {_task(old.focus)}"
    if old.earned.wins != new.earned.wins and old.earned.passed == new.earned.passed:
        yield "their prizes would change"
    if lost := old.earned.passed - new.earned.passed:
        yield f"{counted(len(lost), 'passed stop')} would go"
    if gained := new.earned.passed - old.earned.passed:
        yield f"{counted(len(gained), 'stop')} would be passed"
    keys = {*old.settings, *new.settings}
    changed = {key for key in keys if old.settings.get(key) != new.settings.get(key)}
    changed = {key if key in _LABELS else key.partition(":")[0] for key in changed}
    if labels := [f'"{label}"' for key, label in _LABELS.items() if key in changed]:
        yield f"{'these settings' if labels[1:] else 'this setting'} would change: {listed(labels)}"
    if changed - _LABELS.keys():
        yield "small things would change, such as which lessons were seen"


def _task(task: Assignment | None) -> str:
    if task and task.until:
        return f"{task.what} until {task.until:%b} {task.until.day}"
    return task.what if task else "none"


def _of_family(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    if old.get("pin") != new.get("pin"):
        changed = "be the backup's" if old.get("pin") else "be turned on"
        yield f"The PIN would {changed if new.get('pin') else 'go'}."
    if (old.get("dice") or {}) != (new.get("dice") or {}):
        yield "The faces of your own dice would change."
