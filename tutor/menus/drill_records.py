"""Tables of drills: the family's bests, and a learner's past runs."""

from collections.abc import Callable, Sequence
from functools import partial

from exercises.challenges import Challenge
from exercises.rivals import COMPUTERS, described
from tutor.activities.drills.family_bests import family_bests
from tutor.activities.games.tally import against_computers
from tutor.learner.names import Learner
from tutor.learner.records import STANDARD, Run, describe, standing
from tutor.menus.steps import Dialog, Show
from tutor.menus.visit import Visit
from tutor.reports.parts import Section, Words
from tutor.reports.table import Ordered, Table

_MOST_RUNS = 200


def _cells(run: Run) -> tuple[Ordered, Ordered]:
    return Ordered(standing(run), run.rank), Ordered(f"{run.day:%b} {run.day.day}", run.at)


def _ranked(runs: Sequence[tuple[Learner, Run]], footnote: str = "") -> Table:
    rows = [(place, who.name, *_cells(run)) for place, (who, run) in enumerate(runs, 1)]
    return Table(("Place", "Learner", "Result", "Day"), rows, footnote)


def bests(visit: Visit, challenge: Challenge, race: Sequence[tuple[Learner, Run]] = ()) -> Show:
    """After a race, its own result comes first."""
    store = visit.household.store
    family = family_bests(store, challenge)
    record = against_computers(store, visit.learner)
    games = [
        Words("{}: won {} of {}".format(described(key), *record[key]))
        for key in COMPUTERS
        if key in record
    ]
    table = _ranked(family, STANDARD) if family else Words("Nobody has a best yet.", "quiet")
    sections = [
        *([Section(f"This race: {challenge.code}", [_ranked(race)])] if race[1:] else ()),
        Section(f"Bests at {describe(challenge)}", [table]),
        Section(
            f"{visit.learner.name} against the rivals", games or [Words("No games yet.", "quiet")]
        ),
    ]
    return Show(sections, title="Family bests")


def past_runs(visit: Visit, reopening: Callable[[Run], Dialog[None]]) -> Show:
    runs = [run for run in reversed(visit.household.store.runs.of(visit.learner)) if run.finished]
    runs = runs[:_MOST_RUNS]
    rows = [(*_cells(run)[::-1], describe(run.challenge), run.challenge.code) for run in runs]
    table = Table(("Day", "Result", "Drill", "Code"), rows, subjects=runs)
    return Show(
        [Section("", [table])],
        title="Drill · Past runs",
        open_row=lambda run: partial(reopening, run),
    )
