"""A drill's ranking: everyone's runs of one code."""

from collections.abc import Iterable, Sequence
from typing import Any

from exercises.challenges import Challenge
from exercises.codes import read_code
from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.household.assignment import assigned_drills
from tutor.learner.names import Learner, by_name, register_order
from tutor.learner.records import Run, describe, score
from tutor.reports import words
from tutor.reports.table import Cell, Listing, Ordered, Table
from tutor.store.store import Store


def played_challenge(store: Store, code: str) -> Challenge:
    """The challenge that a code means.

    A word alone will do, if it is assigned or has been played with just one setting. A word that
    nobody has used means speed rolls on the 13 Up board.
    """
    challenge_or_word = read_code(code)
    if isinstance(challenge_or_word, Challenge):
        return challenge_or_word
    word = challenge_or_word
    matches = _with_word(word, assigned_drills(store.learners))
    if not matches:
        played = (run.challenge for learner in store.learners for run in store.runs.of(learner))
        matches = _with_word(word, played)
    if len(matches) > 1:
        codes = listed(sorted(challenge.code for challenge in matches), "or")
        raise Illegal(f"That word has more than one setting. Give the whole code: {codes}.")
    if matches:
        return matches.pop()
    return Challenge("13", seconds=40, rolls=3, word=word)


def _with_word(word: str, challenges: Iterable[Challenge]) -> set[Challenge]:
    return {challenge for challenge in challenges if challenge.word == word}


def ranking(store: Store, challenge: Challenge, sort: str = "rank") -> Listing:
    """A row for each run, and then for each learner who has none. Equal runs share a place."""
    everyone = by_name(store.learners)
    runs = _runs_best_first(store, everyone, challenge)
    ranks = [run.rank for _, run in runs if not run.ranking_flaw]
    rows = []
    data = []
    for learner, run in runs:
        place = None if run.ranking_flaw else ranks.index(run.rank) + 1
        rows.append(_as_row(learner, run, place))
        data.append(_as_data(learner, run, place))
    player_ids = {learner.id for learner, _ in runs}
    absent = [learner.name for learner in everyone if learner.id not in player_ids]
    rows += [("", name, "", "", "", "Not played yet") for name in absent]
    if sort == "name":
        rows.sort(key=lambda row: register_order(str(row[1])))
        data.sort(key=lambda entry: register_order(entry["learner"]))
    title = f"{challenge.code}: {describe(challenge)}"
    table = Table(("Place", "Learner", "Score", "A minute", "False", "Note"), rows)
    return Listing(title, table, {"code": challenge.code, "runs": data, "not_played": absent})


def _runs_best_first(
    store: Store, learners: Sequence[Learner], challenge: Challenge
) -> list[tuple[Learner, Run]]:
    """Every run of the challenge, with its learner. Those that do not count come last."""
    runs = []
    for learner in learners:
        for run in store.runs.of(learner):
            if run.challenge == challenge:
                runs.append((learner, run))

    def merit(entry: tuple[Learner, Run]) -> tuple[bool, Any]:
        _, run = entry
        return not run.ranking_flaw, run.rank

    return sorted(runs, key=merit, reverse=True)


def _as_row(learner: Learner, run: Run, place: int | None) -> Sequence[Cell]:
    score_cell = Ordered(score(run), run.rank)
    per_minute = round(run.per_minute, 1)
    return place or "", learner.name, score_cell, per_minute, run.total("false"), _remark(run)


def _as_data(learner: Learner, run: Run, place: int | None) -> dict[str, Any]:
    return {
        "learner": learner.name,
        "share": round(run.accuracy, 3),
        "per_minute": round(run.per_minute, 1),
        "false": run.total("false"),
        "place": place,
        "why_not": run.ranking_flaw or None,
    }


def _remark(run: Run) -> str:
    if run.ranking_flaw:
        return f"Does not count: {run.ranking_flaw} ({words.day_name(run.day)})"
    return "No spot check passed" if run.needs_check else ""
