"""A drill's ranking: everyone's runs of one code."""

from collections.abc import Sequence

from exercises.challenges import Challenge
from exercises.codes import read_code
from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.household.assignment import assigned_drills
from tutor.learner.names import by_name, register_order
from tutor.learner.records import Run, describe, score
from tutor.reports import words
from tutor.reports.table import Cell, Listing, Ordered, Table
from tutor.store.store import Store


def played_challenge(store: Store, code: str) -> Challenge:
    """A word alone will do, if it is assigned, or has been played with just one setting."""
    if isinstance(read := read_code(code), Challenge):
        return read
    tasks = assigned_drills(store.learners)
    played = (run.challenge for learner in store.learners for run in store.runs.of(learner))
    fits = [
        *(
            {challenge for challenge in tasks if challenge.word == read}
            or {challenge for challenge in played if challenge.word == read}
        )
    ]
    if fits[1:]:
        codes = listed(sorted(challenge.code for challenge in fits), "or")
        raise Illegal(f"That word has more than one setting. Give the whole code: {codes}.")
    return fits[0] if fits else Challenge("13", 40, 3, read)


def ranking(store: Store, challenge: Challenge, sort: str = "rank") -> Listing:
    everyone = by_name(store.learners)
    runs = [
        (learner, run)
        for learner in everyone
        for run in store.runs.of(learner)
        if run.challenge == challenge
    ]
    runs.sort(key=lambda entry: (not entry[1].class_flaw, entry[1].rank), reverse=True)
    ranks = [run.rank for _, run in runs if not run.class_flaw]
    rows: list[Sequence[Cell]] = []
    data = []
    for who, run in runs:
        place = None if run.class_flaw else ranks.index(run.rank) + 1
        pace = round(run.per_minute, 1)
        false = run.total("false")
        rows.append(
            (place or "", who.name, Ordered(score(run), run.rank), pace, false, _remark(run))
        )
        figures = {"share": round(run.accuracy, 3), "per_minute": pace, "false": false}
        data.append(
            {"learner": who.name, **figures, "place": place, "why_not": run.class_flaw or None}
        )
    absent = [
        learner.name for learner in everyone if not any(learner.id == who.id for who, _ in runs)
    ]
    rows += [("", name, "", "", "", "Not played yet") for name in absent]
    if sort == "name":
        rows.sort(key=lambda row: register_order(str(row[1])))
        data.sort(key=lambda row: register_order(str(row["learner"])))
    columns = ("Place", "Learner", "Score", "A minute", "False", "Note")
    return Listing(
        f"{challenge.code}: {describe(challenge)}",
        Table(columns, rows),
        {"code": challenge.code, "runs": data, "not_played": absent},
    )


def _remark(run: Run) -> str:
    if run.class_flaw:
        return f"Does not count: {run.class_flaw} ({words.day_name(run.day)})"
    return "No spot check passed" if run.needs_check else ""
