"""Tables of drills: the family's bests, and a learner's past runs."""

from collections.abc import Callable, Sequence
from functools import partial

from exercises.challenges import Challenge
from exercises.rivals import COMPUTERS, described
from tutor.activities.drills.family_bests import family_bests
from tutor.activities.games.tally import against_computers
from tutor.learner.names import Learner
from tutor.learner.records import STANDARD, Run, describe, standing
from tutor.menus.dates import short_date
from tutor.menus.steps import Dialog, Show
from tutor.menus.visit import Visit
from tutor.reports.parts import Section, Words
from tutor.reports.table import Ordered, Table

_MOST_RUNS = 200


def _result_cell(run: Run) -> Ordered:
    return Ordered(standing(run), run.rank)


def _day_cell(run: Run) -> Ordered:
    return Ordered(short_date(run.day), run.at)


def _ranked(runs: Sequence[tuple[Learner, Run]], footnote: str = "") -> Table:
    """A table of runs that are in order already, the best first."""
    rows = []
    for place, (learner, run) in enumerate(runs, 1):
        rows.append((place, learner.name, _result_cell(run), _day_cell(run)))
    return Table(("Place", "Learner", "Result", "Day"), rows, footnote)


def bests(visit: Visit, challenge: Challenge, race: Sequence[tuple[Learner, Run]] = ()) -> Show:
    """The family's bests at a drill. If several have raced on its dice, that result comes first."""
    family = family_bests(visit.household.store, challenge)
    sections = []
    if len(race) > 1:
        sections.append(Section(f"This race: {challenge.code}", [_ranked(race)]))
    table = _ranked(family, STANDARD) if family else Words("Nobody has a best yet.", "quiet")
    sections.append(Section(f"Bests at {describe(challenge)}", [table]))
    sections.append(_against_the_rivals(visit))
    return Show(sections, title="Family bests")


def _against_the_rivals(visit: Visit) -> Section:
    record = against_computers(visit.household.store, visit.learner)
    lines = []
    for key in COMPUTERS:
        if key in record:
            won, played = record[key]
            lines.append(Words(f"{described(key)}: won {won} of {played}"))
    if not lines:
        lines.append(Words("No games yet.", "quiet"))
    return Section(f"{visit.learner.name} against the rivals", lines)


def past_runs(visit: Visit, reopening: Callable[[Run], Dialog[None]]) -> Show:
    """The learner's finished runs, newest first. Choosing one goes to `reopening`."""
    every_run = visit.household.store.runs.of(visit.learner)
    finished = [run for run in reversed(every_run) if run.finished]
    runs = finished[:_MOST_RUNS]
    rows = [
        (_day_cell(run), _result_cell(run), describe(run.challenge), run.challenge.code)
        for run in runs
    ]
    table = Table(("Day", "Result", "Drill", "Code"), rows, subjects=runs)
    return Show(
        [Section("", [table])],
        title="Drill · Past runs",
        open_row=lambda run: partial(reopening, run),
    )
